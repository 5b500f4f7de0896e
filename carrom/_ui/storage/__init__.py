"""What is kept in the browser: the game, the settings, streaks and puzzle progress."""
