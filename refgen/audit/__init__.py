"""Sets the engine's answers beside other people's: export, compare and diff."""
