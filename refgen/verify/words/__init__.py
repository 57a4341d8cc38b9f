"""Takes printed words and ranges for the values that they state."""
