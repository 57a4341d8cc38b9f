"""Checks, renders and verifies a project, and only then touches its output folder."""
