"""Reads hand-ins, matches them to pupils, and gives their marks as a CSV."""
