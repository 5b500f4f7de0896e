"""Which game is on the table, who plays it, and what is saved and counted."""
