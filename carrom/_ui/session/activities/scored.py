"""What a game on this device and a game in a room have in common."""

from __future__ import annotations

from itertools import groupby, takewhile
from typing import TYPE_CHECKING, NamedTuple

from carrom._equipment.seat import Seat
from carrom._game.placing import may_turn_rack
from carrom._game.steps import Play
from carrom._text import say, sentences
from carrom._ui.session.activities.base import Activity
from carrom._ui.session.names import Names
from carrom._ui.session.rulings import Entry, naming_the_loser, turn_in_words
from carrom._ui.session.sheets import Sheet
from carrom._ui.turns.controller import Phase
from carrom.coach._report import board_plays
from carrom.rules._base import State
from carrom.rules._wording import award_lines

if TYPE_CHECKING:
    from carrom._ui.session.session import Session


class Ending(NamedTuple):
    title: str
    lines: list[str]
    stars: int  # none unless somebody at this screen has won


class ScoredGame(Activity):
    is_scored = True
    places_returned_coins = True
    outlives_the_page = False  # so that a page that has lost its kernel may reload by itself
    game_sheet = Sheet.GAME  # what the first tab opens
    closed_sheets = frozenset({Sheet.ROOM})

    def names(self, session: Session) -> Names:
        raise NotImplementedError

    def headline(self, session: Session) -> str:
        turns, names = session.turns, session.names
        state = turns.shown.state
        if state.board_winner:
            return victory(names, state)
        if turns.is_placing:
            return names.about("status.placing", turns.actor)
        what = "turn" if state.strokes else "break"
        key = f"status.{what}" if state.rules.has_colours else f"status.plain_{what}"
        return names.about(key, state.seat, colour=say(f"colour.{state.colour}"))

    def _rulings(self, session: Session, plays: list[Play], reader: Seat) -> list[Entry]:
        """The reader's own last stroke, and all that has mattered in the turns since."""
        turns = [list(turn) for _, turn in groupby(plays, lambda play: play.move.seat)]
        since = list(
            takewhile(lambda turn: turn[0].move.seat is not reader, turns[: len(Seat) - 1])
        )
        told = [turn for turn in since if turn is turns[0] or any(map(_mattered, turn))]
        own = [play for play in plays if play.move.seat is reader][:1]
        return [turn_in_words(session.names, turn) for turn in (own, *reversed(told)) if turn]

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        entries, state = super().entries(session, reader), session.turns.shown.state
        is_new = state.rules.has_colours and not (
            state.strokes or session.options.settings.has_shot
        )
        return [*entries, Entry(rest=say("status.what_cover_is"))] if is_new else entries

    def card(self, session: Session) -> str | None:
        turns = session.turns
        return "ending" if turns.phase is Phase.OVER and turns.shown.state.board_winner else None

    def ending(self, session: Session) -> Ending:
        shown, names = session.turns.shown, session.names
        state, title = shown.state, victory(names, shown.state)
        stars = (3 if state.winner else 1) if self.is_won_here(state) else 0
        if state.resigned:
            lines = [names.about("room.resigned", state.resigned), names.score_line(state)]
            return Ending(title, lines, 0)
        winner, points = state.results[-1]
        if self.is_face_to_face(session):  # each has the working in their own status
            why = "" if state.rules.has_colours else _why_it_ended(state, points)
            return Ending(title, [why or say("won.bare", count=points)], 0)
        key = "won.points" if state.rules.has_colours else "won.total"
        lines = [names.about_side(key, winner, count=points)]
        last = next(shown.last_plays())
        if last.judgement and (award := last.judgement.findings.award):
            lines += naming_the_loser(names, last, award_lines(award))
        elif not state.rules.has_colours:
            lines.append(_why_it_ended(state, points))
        return Ending(title, [sentences(lines), names.score_line(state)], stars)

    def reportable(self, session: Session) -> list[Play]:
        return board_plays(session.turns.shown) if session.turns.activity is self else []

    def is_won_here(self, state: State) -> bool:
        return any(state.side_of(seat) is state.board_winner for seat in self._our_seats)

    @property
    def _our_seats(self) -> list[Seat]:
        return self.people

    def waiting_for(self, session: Session) -> str:
        """Under the ending: what holds up the next board."""
        return ""

    def tools(self, session: Session) -> str:
        person = session.turns.person
        if person and person.has_aimed:
            return "aim"
        if person and person.turn.is_placing:
            return "placing"
        return "rack" if person and may_turn_rack(person.turn.state) else self.kind


def _mattered(play: Play) -> bool:
    """Whether it did more than move coins about."""
    found = play.judgement and play.judgement.findings
    return bool(found and (found.fouls or found.effects or found.fell.own or found.fell.opponent))


def victory(names: Names, state: State) -> str:
    assert state.board_winner is not None
    prize = "game" if state.winner else "board"
    if state.match_winner and state.games:
        prize = "match"
    return names.about_side(f"won.{prize}", state.winner or state.board_winner)


def _why_it_ended(state: State, points: int) -> str:
    """A game for points."""
    if points >= state.rules.target:
        return say("won.by_target", target=state.rules.target)
    is_tied = [state.score(side) for side in state.sides].count(points) > 1
    return say("won.by_tie" if is_tied else "won.by_clearing")
