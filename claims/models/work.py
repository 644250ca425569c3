"""Sessions and pieces of work."""
