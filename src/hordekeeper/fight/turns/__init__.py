"""Whose turn it is and when a round ends, with initiative and without."""
