"""The list of coding sessions, and the page of one session, chat or note."""
