"""All that differs from one copy of a fight to the next, and the dice."""
