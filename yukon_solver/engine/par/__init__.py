"""The search for par: iterative deepening over chains of the relaxed game."""
