"""The `carrom` command."""
