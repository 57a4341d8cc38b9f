"""Matches an author's CSS against the cards of the site, and finds the rules that spoil them."""
