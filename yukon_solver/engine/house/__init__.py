"""Searches for the house rules. Nothing in our own game depends on them."""
