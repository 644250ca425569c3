"""What the reply that closes an episode says came of it: reports, findings and reviews."""
