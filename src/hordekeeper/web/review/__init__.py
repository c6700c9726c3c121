"""The review, in which the GM looks over and corrects monsters before they are saved. The page holds its state."""
