"""Says whether one event causes another, and shows the evidence."""
