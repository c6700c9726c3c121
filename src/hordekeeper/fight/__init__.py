"""A fight as an immutable value, and the actions that lead from one such value to the next."""
