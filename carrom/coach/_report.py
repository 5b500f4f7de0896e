"""Where a board was won or lost, for one seat."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.seat import Seat
from carrom._game.game import Game, log_of
from carrom._game.steps import Play, Step
from carrom._text import say, sentences
from carrom._values import BadValue, one_of
from carrom._work import finish
from carrom.coach._appraisal import GOOD_CHANCE, Appraisal, find_appraisal
from carrom.rules._base import Scorer, State

MOST_COSTLY = 3
_COSTLY = 0.3  # in pots
_NO_FLUKE = 0.2  # a chance


def board_plays(step: Step) -> list[Play]:
    """In order, of the latest board that has any."""
    last = next(step.last_plays(), None)
    return list(takewhile(lambda p: last and p.board == last.board, step.last_plays()))[::-1]


def _lead(state: State, seat: Seat) -> int:
    """In coins still to pocket; or where there are no colours, in points over the next best."""
    side, cards = state.side_of(seat), state.cards()
    if not cards:
        return 0

    def standing(scorer: Scorer) -> int:
        if (colour := cards[scorer].colour) is None:
            return state.score(scorer)
        return -len(getattr(state.position, colour)) - cards[scorer].dues

    return standing(side) - max(standing(other) for other in cards if other is not side)


@dataclass(frozen=True, eq=False)
class Analysis:
    """Of a board's `plays`, as far as the `appraisals` on the seat's own have come."""

    plays: tuple[Play, ...]
    seat: Seat
    appraisals: tuple[Appraisal, ...] = ()

    @property
    def own(self) -> list[Play]:
        return [play for play in self.plays if play.move.seat is self.seat]

    @property
    def is_whole(self) -> bool:
        return len(self.appraisals) == len(self.own)

    @property
    def lead(self) -> list[int]:
        return [_lead(step.state, self.seat) for step in (self.plays[0].previous, *self.plays)]

    @property
    def chances(self) -> list[bool]:
        """For each good chance, whether it was taken."""
        return [it.outcome.met for it in self.appraisals if it.better_chance >= GOOD_CHANCE]

    @property
    def fouls(self) -> int:
        return sum(bool(play.move.ruling and play.move.ruling.foul) for play in self.own)

    @property
    def costliest(self) -> list[Appraisal]:
        costly = (it for it in self.appraisals if it.is_thrown_away or it.cost >= _COSTLY)
        return sorted(costly, key=lambda it: (not it.is_thrown_away, it.outcome.met, -it.cost))[
            :MOST_COSTLY
        ]

    @property
    def best(self) -> Appraisal | None:
        """The hardest pot that was well chosen, and no fluke."""
        sound = (it for it in self.appraisals if it.outcome.met and it.cost < _COSTLY)
        meant = (it for it in sound if it.chance >= _NO_FLUKE)
        return max(meant, key=lambda it: min(it.outcome.worth, 4) * (1.2 - it.chance), default=None)

    def number(self, appraisal: Appraisal) -> int:
        """On its board, from 1."""
        return appraisal.play.plays - self.plays[0].plays + 1

    def summary(self) -> list[str]:
        pots = sum(it.outcome.met for it in self.appraisals)
        lines = [
            say("report.pots", pots=pots, strokes=len(self.own)),
            say("report.chances", taken=sum(self.chances), chances=len(self.chances)),
            say("report.fouls", fouls=self.fouls),
        ]
        return lines if self.costliest or not self.own else [*lines, say("report.nothing_wrong")]

    def cost_in_words(self, appraisal: Appraisal) -> list[str]:
        key = "report.lucky" if appraisal.outcome.met else "report.missed"
        odds = say(
            "report.odds",
            played=_percent(appraisal.chance),
            better=_percent(appraisal.better_chance),
        )
        return [
            say(key, stroke=self.number(appraisal)),
            *map(say, appraisal.outcome.faults[:1]),
            odds,
        ]

    def best_in_words(self, appraisal: Appraisal) -> str:
        return say("report.best", stroke=self.number(appraisal), percent=_percent(appraisal.chance))

    def lead_svg(self) -> str:
        from carrom._pictures.report import lead_svg

        marks = [self.number(it) for it in self.costliest] if self.is_whole else []
        kind = "coins" if self.plays[0].state.rules.has_colours else "points"
        return lead_svg(self.lead, marks, say(f"report.lead_in_{kind}"))


def _percent(chance: float) -> int:
    """A hundred tries cannot show that a shot never misses."""
    return min(round(100 * chance), 99)


def both_strokes(appraisal: Appraisal) -> Iterator[Stroke]:
    """As played and the better one, with the shooter at the bottom."""
    move = appraisal.play.move
    for shot in (move.shot, appraisal.better):
        yield simulate(move.before.seen_from(move.seat), shot, move.physics)


@dataclass(frozen=True, repr=False)
class Report:
    """`costliest` and `best` are indexes into the game's history."""

    costliest: tuple[int, ...]
    best: int | None
    lead: tuple[int, ...]
    chances: int
    taken: int
    fouls: int
    words: str
    _analysis: Analysis = field(compare=False)

    def __repr__(self) -> str:
        return f"<Report: {self.words}>"

    def _repr_svg_(self) -> str:
        from carrom._pictures.report import comparison_svg, stacked

        found = self._analysis
        parts: list[str | list[str]] = [found.lead_svg(), found.summary()]
        for it in found.costliest:
            parts += [found.cost_in_words(it), comparison_svg(*both_strokes(it))]
        return stacked(parts, self.words)


def report(game: Game, *, seat: Seat = Seat.SOUTH) -> Report:
    """On that seat's strokes, on the latest board that has any."""
    log = log_of(game)
    one_of("seat", seat, Seat if log.state.rules.free_set_up else log.state.seats)
    if not (plays := tuple(board_plays(log.step))):
        raise BadValue("there is no stroke to report on yet")
    appraisals = (finish(find_appraisal(play)) for play in Analysis(plays, seat).own)
    found = Analysis(plays, seat, tuple(appraisals))
    lines = found.summary() + [line for it in found.costliest for line in found.cost_in_words(it)]
    return Report(
        tuple(it.play.plays - 1 for it in found.costliest),
        found.best.play.plays - 1 if found.best else None,
        tuple(found.lead),
        len(found.chances),
        sum(found.chances),
        found.fouls,
        sentences(lines),
        found,
    )
