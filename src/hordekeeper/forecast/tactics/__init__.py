"""What each combatant can do and what it will choose, worked out once before the fights are played."""
