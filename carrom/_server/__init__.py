"""The web server behind the `carrom` command."""
