"""Fits sheets and decks to their paper, and says what does not fit."""
