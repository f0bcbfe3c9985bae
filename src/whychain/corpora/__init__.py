"""Where data comes from, and one reader for each of its formats."""
