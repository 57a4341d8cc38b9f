"""The expression language: parsed, checked against the game, and compiled to closures."""
