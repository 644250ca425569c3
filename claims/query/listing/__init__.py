"""The listing: every claim that a window admits, and the timeline's division of it."""
