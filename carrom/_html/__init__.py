"""What the pages of the server, a class and the static site have in common."""
