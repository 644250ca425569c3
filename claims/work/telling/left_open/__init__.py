"""What a session left to do."""
