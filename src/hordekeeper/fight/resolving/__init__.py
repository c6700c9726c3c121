"""Working out attacks, saves, areas and damage."""
