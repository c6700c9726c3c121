"""Plain speech: find the things in a line, then decide which short commands they can mean together."""
