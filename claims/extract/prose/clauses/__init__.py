"""A sentence's tokens -> its clauses, each with a subject and a verb."""
