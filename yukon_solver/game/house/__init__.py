"""The two house rules, on top of our game: taking cards back, and face-down cards."""
