"""What a coding session did: its task, commits, pull requests, files, tests and report."""

from claims.extract.coding.episode import extract_acts

__all__ = ["extract_acts"]
