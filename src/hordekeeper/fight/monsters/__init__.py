"""The rules of a whole stat block, one a file."""
