"""Spells, areas and zones: what they do, and casting them."""
