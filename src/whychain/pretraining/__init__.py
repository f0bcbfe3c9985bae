"""Training the encoder on the causal event graph, before any task."""
