"""Turns tables from pages and workbooks into the YAML of a game."""
