"""Whether the text of a PDF can be read where it lies."""
