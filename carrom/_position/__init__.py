"""Where the coins lie, and where there is room for one."""
