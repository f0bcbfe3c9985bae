"""Training the encoder before any task: on the causal event graph, and without the tasks' own items."""
