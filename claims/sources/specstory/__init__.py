"""Sessions that SpecStory saved as Markdown, from Cursor and other agents."""
