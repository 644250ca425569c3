"""What an agent's closing reply says was done or found."""
