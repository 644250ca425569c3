"""The Claude extractor. The rules read every turn first; Claude's claims then replace theirs."""
