"""The colours of what is drawn over the board, or on paper."""

BLUE, GREEN, RED, BLACK = "#17436b", "#0b6b3a", "#b3261e", "#2c2014"
HALO = "#fff6e2"  # a pale edge, to set a mark off from the wood
