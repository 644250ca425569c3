"""Have a language model read archived turns: what is owed, sending it and storing the replies."""
