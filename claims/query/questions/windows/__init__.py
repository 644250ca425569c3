"""The days that a question is about: from its dates, or from an event that it names."""
