"""Plays thousands of fights at once, as NumPy arrays with one entry for each fight."""
