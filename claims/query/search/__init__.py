"""Find the archived passages that hold a text, and read around them."""
