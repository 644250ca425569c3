"""The question form: question -> window -> ranked evidence -> extractive answer."""
