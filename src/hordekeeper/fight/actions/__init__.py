"""What the GM can do. Each action is a plain value with a `play` method."""
