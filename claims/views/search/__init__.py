"""Searching the archive and the claims."""
