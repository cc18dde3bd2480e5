"""The game in plain Python. It checks every answer, so it shares no code with the engine."""
