"""Sheets, decks and card pictures: measured, packed, and set by WeasyPrint."""
