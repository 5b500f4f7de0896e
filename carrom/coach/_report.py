"""Where a board was won or lost, for one seat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Self

from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game.game import Game, log_of
from carrom._game.log import Tags
from carrom._game.steps import Play, Step
from carrom._text import say, sentences
from carrom._values import BadValue, one_of
from carrom._work import finish
from carrom.coach._advice import advice
from carrom.coach._appraisal import COSTLY, GOOD_CHANCE, Appraisal, find_appraisal
from carrom.puzzles._kinds import ShotKind
from carrom.rules._base import Scorer, State

MOST_COSTLY = 3
_NO_FLUKE = 0.2  # a chance


def board_plays(step: Step) -> list[Play]:
    """In order, of the latest board that has any."""
    last = next(step.last_plays(), None)
    return list(takewhile(lambda p: last and p.board == last.board, step.last_plays()))[::-1]


def _own_plays(
    plays: Sequence[Play], seat: Seat, tags: Tags, is_a_person: bool
) -> tuple[Play, ...]:
    """In a room, those of the last person at the seat: not a stand-in's, or an earlier holder's."""
    sat = [(it, tags.sitting(seat, it.plays)) for it in plays if it.move.seat is seat]
    names = [it.name for it in tags.sittings if it.seat is seat and (it.name or not it.bot)]
    if not (names or is_a_person):
        return tuple(play for play, _ in sat)
    return tuple(it for it, who in sat if not who or (not who.bot and who.name == names[-1]))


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
    """Of a board's `plays`, as far as the `appraisals` on the player's `own` have come."""

    plays: tuple[Play, ...]
    seat: Seat
    own: tuple[Play, ...]
    appraisals: tuple[Appraisal, ...] = ()

    @classmethod
    def of(
        cls, plays: Sequence[Play], seat: Seat, tags: Tags, *, is_a_person: bool = False
    ) -> Self:
        """The tags alone cannot tell a bot's own seat from that of a person with no name."""
        return cls(tuple(plays), seat, _own_plays(plays, seat, tags, is_a_person))

    @property
    def is_whole(self) -> bool:
        return len(self.appraisals) == len(self.own)

    @property
    def lead(self) -> list[int]:
        return [_lead(step.state, self.seat) for step in (self.plays[0].previous, *self.plays)]

    @property
    def chances(self) -> list[bool]:
        """For each good chance, whether it was taken."""
        return [it.outcome.met for it in self.appraisals if it.pot_chance >= GOOD_CHANCE]

    @property
    def fouls(self) -> int:
        return sum(bool(play.move.ruling and play.move.ruling.foul) for play in self.own)

    @property
    def costliest(self) -> list[Appraisal]:
        """With no sensible pot on, only a foul can be held against a stroke."""
        costly = (
            it for it in self.appraisals if it.is_costly and (it.advised or it.outcome.faults)
        )
        return sorted(costly, key=lambda it: (not it.is_thrown_away, it.outcome.met, -it.cost))[
            :MOST_COSTLY
        ]

    @property
    def best(self) -> Appraisal | None:
        """The hardest pot that was well chosen, and no fluke."""
        sound = (it for it in self.appraisals if it.outcome.met and it.cost < COSTLY)
        meant = (it for it in sound if it.chance >= _NO_FLUKE)
        return max(meant, key=lambda it: min(it.outcome.worth, 4) * (1.2 - it.chance), default=None)

    @cached_property
    def most_missed(self) -> tuple[ShotKind, int] | None:
        """The kind of pot that was missed most often, and how often."""
        missed = (it.diagnosis.fix or it.advised for it in self.appraisals if it.diagnosis)
        return next(iter(Counter(way.kind for way in missed if way).most_common()), None)

    def most_missed_in_words(self) -> str:
        if (missed := self.most_missed) is None:
            return ""
        return say("report.most_missed", kind=say(f"drill.name.{missed[0]}"), missed=missed[1])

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
        lines = [say(key, stroke=self.number(appraisal)), *map(say, appraisal.outcome.faults[:1])]
        if appraisal.diagnosis:
            lines.append(advice(appraisal.diagnosis, appraisal.advised))
        if way := appraisal.advised:
            played, better = _percent(appraisal.chance), _percent(way.chance)
            lines.append(say("report.odds", played=played, better=better))
        return lines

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


def both_strokes(appraisal: Appraisal) -> tuple[Stroke, Stroke | None]:
    """As played and as advised, with the shooter at the bottom."""
    move, way = appraisal.play.move, appraisal.advised

    def stroke(shot: Shot) -> Stroke:
        return simulate(move.before.seen_from(move.seat), shot, move.physics)

    return stroke(move.shot), stroke(way.shot) if way else None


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
        return stacked([*parts, [found.most_missed_in_words()]], self.words)


def report(game: Game, *, seat: Seat = Seat.SOUTH) -> Report:
    """On that seat's strokes, on the latest board that has any."""
    log = log_of(game)
    one_of("seat", seat, Seat if log.state.rules.free_set_up else log.state.seats)
    if not (plays := tuple(board_plays(log.step))):
        raise BadValue("there is no stroke to report on yet")
    found = Analysis.of(plays, seat, log.tags)
    found = replace(found, appraisals=tuple(finish(find_appraisal(play)) for play in found.own))
    lines = found.summary() + [line for it in found.costliest for line in found.cost_in_words(it)]
    lines += [found.most_missed_in_words()]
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
