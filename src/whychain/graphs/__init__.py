"""The causal event graph and the concept graph, as sparse arrays on disk."""
