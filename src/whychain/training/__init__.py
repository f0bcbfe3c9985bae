"""Fitting a model to a task, fold by fold."""
