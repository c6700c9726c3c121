"""From a fight back to commands: the reverse of parsing."""
