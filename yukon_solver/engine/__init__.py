"""The searches. `door.py` is the way in for positions, and `bulk/chunks.py` for many deals at once.

docs/search.md explains them and argues that each cut is safe.
"""
