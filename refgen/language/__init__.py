"""Every fixed word that a reader sees, and how figures are written."""
