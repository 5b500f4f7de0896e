"""The `carrom` command: its arguments, and nothing else."""
