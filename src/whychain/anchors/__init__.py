"""Anchors: the events of the graph that are most like a given event."""
