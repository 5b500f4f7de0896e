"""Lines for whoever runs the command. A notebook's or a pupil's text cannot steer the terminal."""

import sys


def tell(line: str) -> None:
    text = "".join(letter if letter.isprintable() else "?" for letter in line)
    sys.stderr.write(f"{text}\n")  # in one piece, as several threads may be telling


def warn(line: object) -> None:
    tell(f"carrom: {line}")
