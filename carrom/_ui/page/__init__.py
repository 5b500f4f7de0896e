"""The page round the board: score, status, bars and sheets."""
