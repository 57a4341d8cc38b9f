"""Printed cards as HTML, for both the web and print."""
