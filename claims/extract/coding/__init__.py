"""What a coding session did: its tasks, decisions, commits, files, tests and reports."""

from claims.extract.coding.episode import extract_acts
from claims.extract.coding.remarks import extract_remarks

__all__ = ["extract_acts", "extract_remarks"]
