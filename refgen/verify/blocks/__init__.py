"""Proves each kind of block against the engine."""
