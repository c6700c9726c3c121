"""The forecast in the browser."""
