"""The packed position that the other parts share."""
