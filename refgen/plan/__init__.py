"""What the printer and the verifier openly share: which notes, steps and controls a card has."""
