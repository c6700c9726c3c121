"""The horde arithmetic, one idea a file. Nothing here does I/O, and randomness is passed in."""
