"""Gestures and the flow of turns, with no widgets, so that tests can drive them."""
