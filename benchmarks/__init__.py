"""Speed, size and memory, measured beside other tools. Run `make bench`."""
