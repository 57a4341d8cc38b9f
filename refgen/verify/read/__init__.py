"""Reads pages and PDFs as a reader sees them, knowing nothing of the rules."""
