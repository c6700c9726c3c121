"""The rules that give a fight a goal, a clock or a rout, one a file."""
