"""How one session's turns are told as work. Nothing here reads the store."""
