"""What the page says about the game. All of it is plain text."""

from carrom._bot.player import name_of
from carrom._equipment.physics import STANDARD
from carrom._equipment.seat import SEATS, Seat
from carrom._game.game import BLOCKED
from carrom._game.record import PERSON
from carrom._game.state import State, Team, rival
from carrom._game.steps import Play, Rack
from carrom._position.position import kinds_of
from carrom._ui.flow.hand import Aim
from carrom._ui.flow.table import Phase
from carrom._ui.host.host import Host
from carrom.aim import first_contact
from carrom.rules._scoresheet import counted

YOU = "You"


def seat_name(host: Host, seat: Seat) -> str:
    who, setup = host.setup.seats[seat], host.setup
    if who == PERSON:
        given = host.settings.names[SEATS.index(seat)].strip()
        return YOU if len(setup.people) == 1 else given or seat.value.title()
    name = name_of(who) if callable(who) else who.title()
    return name if len(setup.people) == 1 and not setup.is_doubles else f"{name} ({seat.value})"


def team_name(host: Host, team: Team) -> str:
    """In doubles a bot goes by its seat alone, or the pair would not fit on its card."""
    seating = host.table.shown.seating
    seats = [seat for seat in seating.seats if seating.team(seat) is team]
    return " & ".join(
        seat_name(host, seat)
        if len(seats) == 1 or seat in host.setup.people
        else seat.value.title()
        for seat in seats
    )


def _possessive(name: str) -> str:
    return "Your" if name == YOU else f"{name}’s"


def _wins(host: Host, team: Team) -> str:
    name = team_name(host, team)
    return f"{name} {'win' if name == YOU or host.setup.is_doubles else 'wins'}"


def headline(host: Host) -> str:
    """Whose turn it is."""
    table, state = host.table, host.table.shown
    if table.phase is Phase.WAITING:
        return "Setting up the board…"
    if host.activity:
        return host.activity.status(table)[0]
    if table.phase is Phase.PLACING and table.placer:
        return f"{_possessive(seat_name(host, table.placer))} turn to place what came back"
    if state.board_winner:
        prize = "game" if state.winner else "board"
        if state.match_winner and state.games:
            prize = "match"
        return f"{_wins(host, state.winner or state.board_winner)} the {prize}"
    what = "break" if state.strokes == 0 else "turn"
    return f"{_possessive(seat_name(host, state.seat))} {what}, with {state.colour}"


def last_ruling(host: Host) -> str:
    """Why the last stroke was ruled as it was."""
    if host.table.trouble:
        return host.table.trouble
    if host.activity and (detail := host.activity.status(host.table)[1]):
        return detail
    for step in reversed(host.table.shown_steps):
        if isinstance(step, Play) and step.move.ruling:
            reason = step.move.ruling.reason
            whose = _possessive(seat_name(host, step.move.seat))
            return f"{whose} stroke: {reason[0].lower()}{reason[1:]}"
        if isinstance(step, Rack) and step.blocked:
            return f"{BLOCKED.capitalize()}."
        if isinstance(step, Rack):
            break
    return "Pocket all nine of your coins, and cover the queen on the way."


def queen_state(host: Host) -> str:
    state = host.table.shown
    assert state.situation is not None
    if (team := queen_holder(state)) is not None:
        name = team_name(host, team)
        return f"Queen covered by {'you' if name == YOU else name}"
    return "Queen needs her cover" if state.situation.queen == "pending" else "Queen on the board"


def queen_holder(state: State) -> Team | None:
    holders = {"shooter": state.turn, "opponent": rival(state.turn)}
    return holders.get(state.situation.queen) if state.situation else None


def ending(host: Host) -> tuple[list[str], str]:
    """What a finished board was worth, and the label of the way on."""
    state = host.table.shown
    assert state.rules is not None
    assert state.board_winner is not None
    reason = next(
        s.move.ruling.reason
        for s in reversed(host.table.shown_steps)
        if isinstance(s, Play) and s.move.ruling
    )
    working = reason[reason.index("(") + 1 : reason.index(")")]
    points = counted(state.results[-1].points, "point").capitalize()
    winner = team_name(host, state.board_winner)
    score = "  –  ".join(f"{team_name(host, team)} {state.score(team)}" for team in Team)
    lines = [f"{points} to {'you' if winner == YOU else winner}: {working}.", score]
    if state.match_winner:
        return lines, "Play again"
    return lines, "Next game" if state.winner else "Next board"


def streak(host: Host) -> str:
    """The streak at stake, or why there is none."""
    if host.unsaved:
        return f"{host.unsaved}: this game is not saved, and does not count for streaks."
    if (level := host.setup.level) is None:
        return ""
    current, best = host.streaks.value.against(level)
    altered = host.game.physics != STANDARD
    why = "the physics is altered" if altered else "it had an undo or a hint, or came from a file"
    line = f"Streak against {level.title()}: {current} · best {best}"
    return line if host.counts else f"{line}. This board does not count: {why}."


def aim(host: Host) -> str:
    """What the guide shows, for a screen reader."""
    table = host.table
    if table.hand is None or table.hand.aim == Aim():
        return ""
    held, physics = table.hand.aim, table.game.physics
    way = "left" if held.offset < 0 else "right"
    place = f"Striker {abs(held.offset) * 100:.1f} centimetres {way}."
    if not held.taken:
        return place
    contact = first_contact(table.position, table.hand.shot(physics), physics, table.side)
    meets = f"a {contact.kind}" if contact.kind != "stop" else "nothing"
    if contact.other is not None:
        kind = kinds_of(table.position)[contact.other - 1]
        meets = "the queen" if kind == "queen" else f"a {kind} coin"
    return f"{place} Aim {held.angle:.1f} degrees, power {held.power:.0%}. It meets {meets}."
