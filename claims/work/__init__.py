"""Claims and turns -> sessions and pieces of work."""
