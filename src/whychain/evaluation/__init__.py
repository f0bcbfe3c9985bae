"""Scores, plots and explanations of a finished run."""
