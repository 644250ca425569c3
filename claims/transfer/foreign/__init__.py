"""Claims that come with no record of ours: the least line, Particles and mem0."""
