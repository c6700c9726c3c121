"""What combatants do on their turns, in every fight at once."""
