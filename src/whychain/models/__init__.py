"""The models: examples and evidence in, a score per pair and direction out."""
