"""Answer a question by quoting a coding session, with no language model.

An episode is a prompt with all that followed it, up to the next prompt.
"""
