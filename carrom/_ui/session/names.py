"""What the players are called. All of it is plain text, with marks that let the page shorten it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from os.path import commonprefix

from carrom._equipment.seat import Seat
from carrom._game.log import GameLog, Sitting
from carrom._game.steps import Play
from carrom._letters import is_joined
from carrom._text import CATALOGUE, say
from carrom.rules._base import Scorer, State

_SHORT_NAME = 8  # characters, which are never cut
# Invisible. A name lies between the first two, and the third is where it parts from a namesake.
_START, _END, _PARTING = "\u2068", "\u2069", "\u2063"
_TAMIL = re.compile(f"{_START}(?=[\u0b80-\u0bff])")
_LEAST_SHARED = 4  # characters; names that part sooner read differently however they are cut


@dataclass(frozen=True)
class Names:
    """Of the players of one game. `sitters` has whoever is at each seat, even if that is `you`."""

    log: GameLog
    sitters: Mapping[Seat, Sitting]
    you: Seat | None

    def seat(self, seat: Seat) -> str:
        return say("name.you") if seat is self.you else self._of(self.sitters[seat])

    def _of(self, who: Sitting) -> str:
        """A bot, or one of two namesakes, also goes by its seat wherever that could be in doubt."""
        place = say(f"seat.{who.seat.value}")
        others = [each for each in self.sitters.values() if each.seat is not who.seat]
        if who.bot is None:
            name, is_plain = who.name or place, all(each.name != who.name for each in others)
            is_plain |= not who.name
        else:
            name = say(f"level.{who.bot}") if f"level.{who.bot}" in CATALOGUE else who.bot
            is_plain = len(others) == 1 and others[0].bot is None
        return name if is_plain else say("name.at_seat", name=name, seat=place)

    def marked(self, seat: Seat) -> str:
        return marked(self.seat(seat), (self.seat(at) for at in self.sitters if at is not seat))

    def seats_of(self, side: Scorer) -> list[Seat]:
        return [seat for seat in self.sitters if self.log.state.side_of(seat) is side]

    def side(self, side: Scorer) -> str:
        """Among more than two, a bot goes by its seat alone, or it would not fit on its card."""
        one, *other = (
            say(f"seat.{seat.value}")
            if self.sitters[seat].bot and len(self.sitters) > 2
            else self.marked(seat)
            for seat in self.seats_of(side)
        )
        return say("name.pair", one=one, other=other[0]) if other else one

    def score_line(self, state: State) -> str:
        return "  –  ".join(f"{self.side(side)} {state.score(side)}" for side in state.sides)

    def about(self, key: str, seat: Seat, **blanks: object) -> str:
        """A sentence about a seat, which has one form for "you" and another for anyone else."""
        form = "you" if seat is self.you else "named"
        return say(f"{key}.{form}", name=self.marked(seat), **blanks)

    def about_side(self, key: str, side: Scorer, **blanks: object) -> str:
        """Likewise about a side, which has a third form for a "pair"."""
        seats = self.seats_of(side)
        form = "pair" if len(seats) > 1 else "you" if seats == [self.you] else "named"
        return say(f"{key}.{form}", name=self.side(side), **blanks)

    def about_shooter(self, key: str, play: Play) -> str:
        """Likewise about whoever played a stroke, who may since have left the seat."""
        seat = play.move.seat
        then, now = self.log.tags.sitting(seat, play.plays), self.sitters[seat]
        if then is None or (then.name, then.bot) == (now.name, now.bot):
            return self.about(key, seat)
        return say(f"{key}.named", name=marked(self._of(then), ()))


def marked(name: str, others: Iterable[str]) -> str:
    """If it must be cut to fit, the part that it shares with one of the `others` goes first."""
    name = re.sub(f"[{_START}{_END}{_PARTING}]", "", name)
    if len(name) <= _SHORT_NAME:
        return name
    starts = (commonprefix([name, other]) for other in others)  # noqa: RUF071  (these are no paths)
    shared = max(map(len, starts), default=0)
    if shared == len(name):
        shared = 0
    if (word := name.rfind(" ", 0, shared) + 1) >= max(shared - 4, _LEAST_SHARED):
        shared = word
    while shared and is_joined(name, shared):
        shared -= 1
    if shared >= _LEAST_SHARED:
        name = name[:shared] + _PARTING + name[shared:]
    return _START + name + _END


def markup(text: str) -> str:
    """Text as HTML, with each long name in a box that can shrink. status.js does the same."""
    tags = {_START: "<bdi><span>", _PARTING: "</span><span>", _END: "</span></bdi>"}
    return _TAMIL.sub('<bdi><span lang="ta">', escape(text)).translate(str.maketrans(tags))


def titled(title: str, *lines: str) -> str:
    """The markup of a card or a question."""
    rest = "".join(f"<p>{markup(line)}</p>" for line in lines if line)
    return f"<strong>{markup(title)}</strong>{rest}"
