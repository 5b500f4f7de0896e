"""What the players are called. All of it is plain text."""

from carrom._bot.player import name_of
from carrom._equipment.seat import SEATS, Seat
from carrom._text import say
from carrom._ui.session.room_game import RoomGame
from carrom._ui.session.session import Session
from carrom.rules._base import Scorer

_SHORT_NAME = 14


def is_you(session: Session, seat: Seat) -> bool:
    return (
        room.view.you is seat if (room := session.rooms.game) else session.scored.people == [seat]
    )


def side_is_you(session: Session, side: Scorer) -> bool:
    return [is_you(session, seat) for seat in seats_of(session, side)] == [True]


def seats_of(session: Session, side: Scorer) -> list[Seat]:
    state = session.scored.log.state
    return [seat for seat in state.seats if state.side_of(seat) is side]


def seat_name(session: Session, seat: Seat) -> str:
    setup = session.navigator.match.setup
    if is_you(session, seat):
        return say("name.you")
    if room := session.rooms.game:
        return _in_room(room, seat)
    if seat in setup.people:
        return session.options.settings.names[SEATS.index(seat)].strip() or say(
            f"seat.{seat.value}"
        )
    who = setup.seats[seat]
    name = name_of(who) if callable(who) else say(f"level.{who}")
    if len(setup.people) == 1 and setup.is_singles:
        return name
    return say("name.at_seat", name=name, seat=say(f"seat.{seat.value}"))


def _in_room(room: RoomGame, seat: Seat) -> str:
    who, place = room.view.seats[seat], say(f"seat.{seat.value}")
    if who.is_held or not who.bot:
        return who.name or place
    level = say(f"level.{who.bot}")
    return level if len(room.view.seats) == 2 else say("name.at_seat", name=level, seat=place)


def side_name(session: Session, side: Scorer) -> str:
    """Among more than two, a bot goes by its seat alone, or it would not fit on its card."""
    room, named = session.rooms.game, session.scored.people
    if len(session.scored.log.state.seats) == 2:
        named = list(SEATS)
    elif room:
        named = [seat for seat, who in room.view.seats.items() if who.is_held]
    one, *other = (
        seat_name(session, seat) if seat in named else say(f"seat.{seat.value}")
        for seat in seats_of(session, side)
    )
    return say("name.pair", one=one, other=other[0]) if other else one


def set_apart(name: str) -> str:
    """A long name goes between Unicode isolates, so that the page can shorten it to fit."""
    return f"\u2068{name}\u2069" if len(name) > _SHORT_NAME else name


def with_names_marked(markup: str) -> str:
    return markup.replace("\u2068", "<bdi>").replace("\u2069", "</bdi>")


def about(session: Session, key: str, seat: Seat, **blanks: object) -> str:
    """A sentence about a seat, which has one form for "you" and another for anyone else."""
    form = "you" if is_you(session, seat) else "named"
    return say(f"{key}.{form}", name=set_apart(seat_name(session, seat)), **blanks)


def about_side(session: Session, key: str, side: Scorer, **blanks: object) -> str:
    """Likewise about a side, which has a third form for a "pair"."""
    form = "pair" if len(seats_of(session, side)) > 1 else "named"
    if side_is_you(session, side):
        form = "you"
    return say(f"{key}.{form}", name=set_apart(side_name(session, side)), **blanks)
