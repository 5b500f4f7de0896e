"""Brings the coach to the table. Advice lasts for the turn in which it was asked."""

import copy
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple, TypeVar

import numpy as np

from carrom import aim, coach
from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.seat import SEATS, as_seen_by
from carrom._equipment.shot import Shot
from carrom._game.game import Game
from carrom._picture.shapes import Line, Shape, polar
from carrom._ui.flow.guide import pair
from carrom._ui.flow.table import Phase
from carrom._ui.host.activities import Practice, Replay
from carrom._ui.host.host import Host
from carrom._ui.plumbing.runner import Runner
from carrom.coach._hint import Hint, story_trails
from carrom.coach._review import BEST_INK, PLAYED_INK, Review
from carrom.coach._shot_map import ShotMap, runs

_T = TypeVar("_T")


class Advice(NamedTuple):
    lines: Sequence[str]
    shots: Sequence[tuple[str, Shot]] = ()  # each with the label of the button that sets it up
    picture: str = ""


class Adviser:
    def __init__(self, host: Host, runner: Runner) -> None:
        self._host, self._table, self._runner = host, host.table, runner
        self._advice, self._turn = Advice(()), -1

    @property
    def advice(self) -> Advice:
        return self._advice if self._turn == self._table.turn else Advice(())

    @property
    def can_hint(self) -> bool:
        return self._table.hand is not None

    @property
    def reviewable(self) -> int | None:
        """Which stroke to review: in a replay the one just shown, otherwise a person's last."""
        table = self._table
        if table.phase is Phase.MOVING:
            return None
        anyone = isinstance(self._host.activity, Replay)
        mine = [
            n
            for n, move in enumerate(table.game.history)
            if anyone or not table.players.get(move.seat)
        ]
        return max(mine, default=None)

    def hint(self) -> None:
        def show(hint: Hint) -> None:
            self._give(
                Advice([hint.words], [("Set it up", hint.shot)]),
                self._trails(hint.stroke, BEST_INK),
            )

        self._help_with(coach.hint, show)

    def shot_map(self) -> None:
        def show(found: ShotMap) -> None:
            share = f"{found.scores.sum():,} of {found.scores.size:,} shots score"
            text = f"Each green ray is a way to score at {found.speed:g} m/s: {share}."
            self._give(Advice([text], picture=found._repr_svg_()), self._rays(found))

        self._help_with(lambda game: coach.shot_map(game, angles=(-30, 210)), show)

    def review(self) -> None:
        def show(review: Review) -> None:
            played, best = review.stroke, review.best
            self._host.begin(Practice.on(played.before, played.physics, played.seat))
            lines = [
                review.words,
                f"Red is the stroke as played. Green is the best shot. {best.words}",
            ]
            shots = [("Try it again", review.fix or played.shot), ("Set up the best", best.shot)]
            paths = self._trails(played, PLAYED_INK, 0.008) + self._trails(best.stroke, BEST_INK)
            self._give(Advice(lines, shots), paths)

        if (index := self.reviewable) is not None:
            game, shown = copy.copy(self._table.game), self._table.game
            self._give(Advice(["The coach is thinking…"]), ())
            # The bot may move on meanwhile, and the review is still wanted.
            self._runner.in_background(
                lambda: coach.review(game, index),
                lambda result: show(result.result()) if self._table.game is shown else None,
            )

    def set_up(self, number: int) -> None:
        if (person := self._table.person) and number < len(self.advice.shots):
            person.advice = ()
            person.set_up(self.advice.shots[number][1])

    def _help_with(self, work: Callable[[Game], _T], show: Callable[[_T], None]) -> None:
        def done(result: Future[_T]) -> None:
            show(result.result())

        if self.can_hint:
            self._host.note_help()
            game = copy.copy(self._table.game)
            self._give(Advice(["The coach is thinking…"]), ())
            self._runner.in_background(lambda: work(game), self._table.this_turn(done))

    def _give(self, advice: Advice, shapes: Sequence[Shape]) -> None:
        self._advice, self._turn = advice, self._table.turn
        self._table.advise(shapes)
        self._host.on_change()

    def _trails(self, stroke: Stroke, ink: str, dash: float = 0.0) -> list[Shape]:
        view = self._table.view
        seen = simulate(
            stroke.before.seen_from(view),
            stroke.shot,
            stroke.physics,
            as_seen_by(view, stroke.seat),
        )
        return story_trails(seen, ink, dash)

    def _rays(self, found: ShotMap) -> list[Shape]:
        side = self._table.side
        angles = found.angles + 90 * SEATS.index(side)
        half = float(np.diff(angles)[0]) / 2
        return [
            Line(
                [
                    start,
                    polar(start, 0.2, angles[first] - half),
                    polar(start, 0.2, angles[end - 1] + half),
                ],
                fill=BEST_INK + "99",
            )
            for offset, scored in zip(found.offsets.tolist(), found.scores, strict=True)
            for start in [pair(aim.striker_spot(offset, side))]
            for first, end in runs(scored)
            if end - first > 1  # a lone one is a fluke
        ]
