"""Measuring a board from a tracked clip: its `table`, the `stretches` in it, and their `fit`."""
