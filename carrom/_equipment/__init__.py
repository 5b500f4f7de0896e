"""What carrom is played with: the constants, the board, the seats and a shot."""
