"""The strokes of a board, in words."""

from itertools import islice, takewhile
from typing import NamedTuple

from carrom._game.steps import Play, Step
from carrom._text import sentences
from carrom._ui.session.names import Names
from carrom.coach._wording import story
from carrom.rules import _wording as wording

_MOST_LISTED = 40  # strokes


class Entry(NamedTuple):
    """A paragraph of the status."""

    label: str = ""
    lead: str = ""
    rest: str = ""


def plays_on_board(shown: Step) -> list[Play]:
    """The latest strokes of this board, newest first."""
    steps = takewhile(lambda step: step.board == shown.board, shown.backwards())
    return list(islice((step for step in steps if isinstance(step, Play)), _MOST_LISTED))


def ruling(names: Names, play: Play) -> Entry:
    """Whose stroke it was, what mattered most, and the rest."""
    if play.judgement is None:
        return Entry(rest=story(play.move.stroke))
    colour = play.previous.state.colour
    return Entry(
        names.about_shooter("status.stroke", play),
        wording.headline(play.judgement, colour),
        sentences(naming_the_loser(names, play, wording.details(play.judgement, colour))),
    )


def turn_in_words(names: Names, turn: list[Play]) -> Entry:
    """One player's strokes in a row, newest first."""
    last, judgements = turn[0], [play.judgement for play in reversed(turn) if play.judgement]
    if len(judgements) < 2:
        return ruling(names, last)
    leads, lines = wording.whole_turn(judgements, last.previous.state.colour)
    label = names.about_shooter("status.strokes", last)
    return Entry(label, sentences(leads), sentences(naming_the_loser(names, last, lines)))


def naming_the_loser(names: Names, play: Play, lines: list[str]) -> list[str]:
    """Says "You had one coin left", in place of "The losing side has one coin left"."""
    award = play.judgement and play.judgement.findings.award
    if not award or award.basis != "coins":
        return lines
    (loser,) = (side for side in play.state.sides if side is not play.state.board_winner)
    plain, named = (
        wording.award_lines(award)[0],
        names.about_side("won.left", loser, count=award.coins),
    )
    return [named if line == plain else line for line in lines]
