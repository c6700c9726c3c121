"""Rules that act by themselves at set moments, one a file."""
