"""The owner's word: rulings on claims and on rules, renames and settings."""
