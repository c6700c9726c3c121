"""What a fight is made of. All of it is immutable, and stored as JSON."""
