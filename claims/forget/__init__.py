"""Forget claims, sources and projects, down to the bytes."""
