"""The page round the board: score, status, controls and folded panels."""
