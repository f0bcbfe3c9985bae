"""What every use of a pretrained transformer shares: loading, hardware, packed batches and the optimiser."""
