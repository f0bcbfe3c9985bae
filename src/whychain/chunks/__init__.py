"""Long work in pieces that survive an interruption, here or on a Ray cluster."""
