"""Questions from other programs, a line of JSON each. docs/ask.md has the protocol."""
