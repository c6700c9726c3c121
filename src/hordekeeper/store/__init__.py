"""What is kept on disk, in one SQLite file: fights with their history, and the GM's own monsters."""
