"""Spoils the code that words a card, one change at a time, and sees that each is noticed."""
