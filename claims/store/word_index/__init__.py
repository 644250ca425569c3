"""Which archived turns hold a word, or a part of one. It is the same on either database."""
