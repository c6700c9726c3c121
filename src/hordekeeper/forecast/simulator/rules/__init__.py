"""The rules that the simulator plays through hooks, one a file."""
