"""Reads a flowchart as a player does: `drawn` from its geometry, and `walked` from its form."""
