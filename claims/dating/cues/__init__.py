"""Text -> the time phrases in it. No reference date is needed yet."""
