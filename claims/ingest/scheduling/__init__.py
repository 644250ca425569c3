"""When each part of an ingest is done, and in which process."""
