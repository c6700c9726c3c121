"""Reading a command's words by its grammar."""
