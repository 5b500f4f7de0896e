"""`python -m carrom` is the `carrom` command."""

from carrom._cli.main import main

main()
