"""What the graphs hold about a pair of events: causal chains, descriptive graphs and a relational path."""
