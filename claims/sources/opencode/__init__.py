"""OpenCode sessions: its database, its earlier folder of JSON files, and its export."""
