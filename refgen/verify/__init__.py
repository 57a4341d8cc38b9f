"""Reads the built pages and PDFs back, and compares what they show with the engine."""
