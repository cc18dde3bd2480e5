"""The searches. `engine.py` is the one way in, and docs/search.md explains them."""
