"""The lower bound: cores, how they are found, and the plans that meet them all."""
