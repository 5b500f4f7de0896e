"""Exercises, the reading of answers, and verdicts on them."""
