"""The owner's commits in a git repository."""
