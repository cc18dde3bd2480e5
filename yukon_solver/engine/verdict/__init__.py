"""The searches that keep every position: best-first for verdicts, breadth-first for par."""
