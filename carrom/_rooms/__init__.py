"""Games between devices. The server owns each one, and the pages send it commands."""
