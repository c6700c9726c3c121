"""Plain speech: find the spans in a line, then decide which short commands they can mean together."""
