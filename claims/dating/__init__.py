"""Words -> anchor. Free of Django."""
