"""What the programs in a shell call did: git, forges, test runners and releases."""
