"""Connect the installed agents and a user service to the store, and take that back."""
