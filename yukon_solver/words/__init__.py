"""The phrases that the terminal, the pages and JSON share."""
