"""What each card shows, as plain data for both the web and print."""
