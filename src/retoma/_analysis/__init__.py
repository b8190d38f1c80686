"""A parsed text with its candidates and turns, which every later stage takes."""
