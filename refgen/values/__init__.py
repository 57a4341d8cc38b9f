"""Types and the values they hold: numbers, choices, dice, records, hexes and ranges."""
