"""The claims that bear on a question, in order, within its budget."""
