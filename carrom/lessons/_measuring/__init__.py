"""Measuring a board: from a `table` to a `clip`, its `slides`, their `fit` and the constants."""
