"""What becomes of a file once it has been read: it moves, goes missing, or is read again."""
