"""A monster's limited uses."""
