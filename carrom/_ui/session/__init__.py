"""What is on the board, who plays it, and what is saved and counted. It has no widgets."""
