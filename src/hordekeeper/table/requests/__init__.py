"""Commands that are no actions in a fight: undo, saved fights, parties and the trash."""
