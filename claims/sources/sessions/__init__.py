"""What the readers of coding sessions share. Nothing here knows one agent's format."""
