"""What the status says, for eyes and for a screen reader. All of it is plain text."""

from carrom._bot.player import SLOW, name_of
from carrom._equipment.seat import Seat
from carrom._position.position import kinds_of
from carrom._text import say, sentences
from carrom._ui.session.rulings import Entry
from carrom._ui.session.session import Session
from carrom._ui.turns.aiming import Aim
from carrom._ui.turns.controller import Phase
from carrom.aim import first_contact


def status(session: Session, reader: Seat | None = None) -> dict[str, object]:
    """For the `Status` widget. The `reader` is at the bottom of the screen, unless given."""
    is_waiting = session.turns.phase is Phase.WAITING
    headline = say("status.waiting") if is_waiting else session.navigator.current.headline(session)
    return {"headline": headline, "entries": _entries(session, reader)}


def _entries(session: Session, reader: Seat | None) -> list[Entry]:
    turns = session.turns
    if turns.phase is Phase.STUCK:
        return [Entry(rest=line) for line in (turns.failure or say("status.stuck")).splitlines()]
    if bot := session.slow_bot:
        return [Entry(rest=say("player.slow", name=name_of(bot.player), seconds=SLOW))]
    if advice := session.coaching.lines:
        return [Entry(lead=advice[0]), *(Entry(rest=line) for line in advice[1:])]
    if turns.person and turns.person.refusal:
        return [Entry(lead=say("placing.refused"), rest=say(f"placing.{turns.person.refusal}"))]
    if turns.person and turns.person.has_flicked:
        return [Entry(lead=say("status.flicked"), rest=say("tutorial.backwards"))]
    return session.navigator.current.entries(session, reader)


def aim(session: Session) -> str:
    """What the guide shows, for a screen reader."""
    person = session.turns.person
    if person is None or person.aiming is None or person.aiming.aim == Aim():
        return ""
    held, turn = person.aiming.aim, person.turn
    place = say(f"aim.{'left' if held.offset < 0 else 'right'}", cm=abs(held.offset) * 100)
    if not held.taken:
        return place
    shot = person.aiming.shot(turn.physics)
    contact = first_contact(turn.position, shot, turn.physics, turn.side)
    meets = contact.kind if contact.other is None else kinds_of(turn.position)[contact.other - 1]
    return sentences(
        [place, say("aim.taken", angle=shot.angle, power=held.power), say(f"aim.{meets}")]
    )
