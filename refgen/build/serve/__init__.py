"""The live preview: pages from memory at once, then a real build behind them."""
