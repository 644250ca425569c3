"""Answers that a model writes: evidence -> prompt -> prose, with its citations checked."""
