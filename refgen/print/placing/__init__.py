"""Places measured cards and their pieces on paper. It knows only lengths."""
