"""All that talks to WeasyPrint, its private parts included."""
