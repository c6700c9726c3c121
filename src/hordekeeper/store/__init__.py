"""What is kept on disk, in one SQLite file: fights with their history, parties, and the GM's own monsters."""
