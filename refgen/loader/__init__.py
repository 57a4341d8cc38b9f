"""Builds a game's model from located text. It is not called `load`, the public function's name."""
