"""From the text of a line to the spans in it: names, numbers, and words with their senses."""
