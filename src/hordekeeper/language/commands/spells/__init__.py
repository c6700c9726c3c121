"""Reading what the commands for spells, areas, zones and monsters' features have in common."""
