"""A game as typed, frozen data. Nothing here reads a file or words a rule."""
