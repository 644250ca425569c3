"""Mentions -> claims: merging and retirement."""
