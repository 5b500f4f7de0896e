"""What lies on the board and takes no taps: tips where they hide no coin, a gesture, or stars."""

from collections.abc import Sequence

from carrom._equipment.seat import Seat
from carrom._pictures.board import EXTENT
from carrom._position.position import coins_of
from carrom._text import say
from carrom._ui.page import gestures
from carrom._ui.session.session import Session
from carrom._values import Floats

_PLACE_ROWS = (-0.32, -0.19)  # either side of the baseline
_PULL_ROWS = (0.18, 0.25, 0.32, 0.11, -0.12)
_FRAME_ROW, _OFFER_ROW = 0.365, 0.325
_HALF_WIDTH, _HALF_HEIGHT = 0.34, 0.05  # of a tip on a phone, with a coin's radius added


def tips(session: Session) -> str:
    activity, person = session.navigator.current, session.turns.person
    if stars := activity.stars(session):
        return f'<div class="carrom-cheer">{row_of(stars)}</div>'
    if gesture := activity.gesture(session):
        picture = "" if person and person.has_aimed else gestures.picture(gesture)
        return picture + gestures.keys(gesture)
    if not _is_guided(session):
        return ""
    assert person is not None
    settings, coins, shown = session.options.settings, coins_of(person.turn.position), []
    if not settings.has_placed and (rows := _clear(_PLACE_ROWS, coins)):
        shown.append(_tip(say("tip.place"), rows[0]))
    if not settings.has_shot:  # nobody can play without this one
        text = say("tip.aim_then_shoot" if settings.aim_then_shoot else "tip.pull")
        shown.append(_tip(f"{text}<i></i>", (_clear(_PULL_ROWS, coins) or _PULL_ROWS)[0]))
    if shown:
        shown.append(_tip(say("tip.slowly"), _FRAME_ROW, "carrom-while-pulling"))
    return "".join(shown)


def has_room_for_the_offer(session: Session) -> bool:
    """Of the tutorial. It lies by the far cushion, and like a tip it must hide no coin."""
    person = session.turns.person
    return bool(
        person and _is_guided(session) and _clear([_OFFER_ROW], coins_of(person.turn.position))
    )


def _is_guided(session: Session) -> bool:
    """Whether a person at the bottom is about to aim in a game, with no other advice on show."""
    person = session.turns.person
    if not (person and person.aiming) or person.turn.side is not Seat.SOUTH:
        return False
    is_busy = person.has_aimed or session.coaching.lines
    return session.navigator.current.is_scored and not is_busy


def row_of(stars: int) -> str:
    return f'<div class="carrom-stars" aria-hidden="true">{" ".join("★" * stars)}</div>'


def _clear(rows: Sequence[float], coins: Floats) -> list[float]:
    heights = coins[abs(coins[:, 0]) < _HALF_WIDTH, 1]
    return [row for row in rows if (abs(heights - row) >= _HALF_HEIGHT).all()]


def _tip(markup: str, row: float, name: str = "") -> str:
    top = (EXTENT - row) / (2 * EXTENT)
    return f'<div class="carrom-tip {name}" style="top: {top:.1%}">{markup}</div>'
