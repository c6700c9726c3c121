"""Exact chances of dice and damage, on which both the odds and the simulator are built."""
