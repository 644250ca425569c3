"""Notes and journals: Markdown, text, org, journal apps' exports and agents' memory folders."""
