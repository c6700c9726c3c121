"""From the text of a line to the things in it: names, numbers, and words with their senses."""
