"""The one language: text to actions, and outcomes to sentences."""
