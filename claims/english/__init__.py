"""The grammar of English: sentences, words, tags, clauses and word lists. Free of Django."""
