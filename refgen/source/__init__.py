"""Files become located text: every scalar keeps its spelling, file, line and column."""
