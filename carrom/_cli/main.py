"""Reads the command line."""

import argparse
from collections.abc import Sequence
from pathlib import Path


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="carrom", description="Play carrom in your browser.")
    parser.add_argument("--port", type=int, default=8866)
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args(argv)

    from voila.app import Voila

    notebook = Path(__file__).parents[2] / "notebooks" / "play.ipynb"
    Voila.launch_instance(
        [
            str(notebook),
            f"--port={args.port}",
            "--Voila.ip=127.0.0.1",
            f"--Voila.open_browser={not args.no_browser}",
        ]
    )
