"""Making a fight as hard as the GM wants it."""
