"""A game: whose turn it is, where the coins lie, the score, and the record of it all."""
