"""A game as typed, frozen data, and the readers that build it from located text."""
