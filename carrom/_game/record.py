"""A game as versioned JSON (docs/formats.md).

Each stroke is stored with its result. Reading never runs the engine, so a record opens the same
after the engine changes; it does run the judge, which finds any step that cannot have happened.
"""

from dataclasses import asdict, replace
from typing import Any, NamedTuple

from carrom import _json
from carrom._equipment.physics import RANGES, Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.state import Seating, State, racked, scores_wiped
from carrom._game.steps import Arrangement, Play, Rack, Step, played
from carrom._json import field
from carrom._position.position import Position, kinds_of
from carrom._position.room import check_fit
from carrom._values import flag, instance, one_of, whole
from carrom.rules import CASUAL, ICF, STRICT
from carrom.rules._ruleset import Ruleset
from carrom.rules._words import Pocketed, Queen

VERSION = 1
_REFUSAL = "cannot open this game: "
PERSON = "person"
RULESETS = {rules.name: rules for rules in (CASUAL, STRICT, ICF)}
_MOST_STEPS = 5000
_SMALLEST = Physics(**{name: RANGES[name].low for name in RANGES if name.endswith("diameter")})


class Record(NamedTuple):
    seed: int
    physics: Physics
    steps: list[Step]
    helped: frozenset[int]
    players: dict[Seat, str]


def blank_state(rules: Ruleset | None, seating: Seating) -> State:
    """A game before its first step."""
    south = Seat.SOUTH
    return State(
        rules=rules,
        seating=seating,
        position=Position(),
        situation=None,
        seat=south,
        breaker=south,
        opener=south,
    )


def write(record: Record) -> str:
    state = record.steps[0].state
    head = _json.header("game", VERSION) | {
        "rules": state.rules and {"name": state.rules.name, "target": state.rules.target},
        "seats": {seat.value: player for seat, player in record.players.items()},
        "seed": record.seed,
        "physics": asdict(record.physics),
        "helped": sorted(record.helped),
    }
    steps = ",\n".join(_json.dumps(_step_data(step)) for step in record.steps)
    return f'{_json.dumps(head)[:-1]},"steps":[\n{steps}\n]}}'


def position_data(position: Position) -> dict[str, Any]:
    return {
        "white": position.white.tolist(),
        "black": position.black.tolist(),
        "queen": position.queen,
    }


def _step_data(step: Step) -> dict[str, Any]:
    state = step.state
    details: dict[str, Any]
    match step:
        case Rack():
            details = {"step": "rack", "seat": state.seat.value, "blocked": step.blocked}
        case Arrangement():
            queen = state.situation and state.situation.queen
            details = {"step": "arrange", "seat": state.seat.value, "queen": queen}
            details["returned"] = state.returned
        case Play(move=move):
            details = {
                "step": "stroke",
                "seat": move.seat.value,
                "shot": vars(move.shot),
                "physics": vars(move.physics),
                "pocketed": step.fell and vars(step.fell),
            }
    return details | {"position": position_data(state.position)}


def read(text: str | bytes) -> Record:
    try:
        return _read(_json.document(_json.parse(text), "game", VERSION))
    except ValueError as error:
        kind = _json.NewerVersion if isinstance(error, _json.NewerVersion) else ValueError
        raise kind(f"{_REFUSAL}{error}") from None


def cause(error: ValueError) -> str:
    """Why `read` refused, for a caller that opens the sentence in its own way."""
    return str(error).removeprefix(_REFUSAL)


def _read(data: dict[str, Any]) -> Record:
    rules = field(data, "rules")
    if rules is not None:
        name = one_of("the rules' name", field(rules, "name"), RULESETS)
        rules = RULESETS[name].replace(target=field(rules, "target"))
    seats = instance("seats", field(data, "seats"), dict)
    seating = Seating(one_of("the number of seats", len(seats), (2, 4)))
    players = {s: instance("a player", field(seats, s.value), str) for s in seating.seats}
    state = blank_state(rules, seating)
    entries = instance("steps", field(data, "steps"), list)
    whole("the number of steps", len(entries), 1, _MOST_STEPS)

    steps: list[Step] = []
    for number, entry in enumerate(entries, start=1):
        try:
            steps.append(_read_step(entry, state, first=not steps))
        except ValueError as error:
            raise ValueError(f"step {number} is impossible: {error}") from None
        state = steps[-1].state

    physics = _read_fields(Physics, field(data, "physics"))
    check_fit(state.position, physics)
    if rules and not state.board_winner and not umpire.free_stretches(state, physics):
        raise ValueError("its last position leaves the striker no place")
    helped = (whole("a helped board", n) for n in instance("helped", field(data, "helped"), list))
    return Record(whole("seed", field(data, "seed")), physics, steps, frozenset(helped), players)


def _read_fields(kind: Any, data: object) -> Any:
    """A dataclass, from an object that has all of its fields."""
    return kind(**{name: field(data, name) for name in kind.__dataclass_fields__})


def _read_step(entry: object, state: State, first: bool) -> Step:
    kind = one_of("step", field(entry, "step"), ("rack", "arrange", "stroke")[: 2 if first else 3])
    seats = state.seating.seats if state.rules else Seat
    seat = Seat(one_of("seat", field(entry, "seat"), (seat.value for seat in seats)))
    position: Position = _read_fields(Position, field(entry, "position"))
    check_fit(position, _SMALLEST)
    if state.rules and kind != "rack" and seat is not state.seat:
        raise ValueError(f"it is {state.seat.value}'s turn, not {seat.value}'s")

    step: Step
    if kind == "stroke":
        step = _read_stroke(entry, state, position)
    elif kind == "rack":
        if state.rules is None:
            raise ValueError("practice has no racks")
        game = scores_wiped(state) if state.winner else state
        step = Rack(racked(game, position, seat), flag("blocked", field(entry, "blocked")))
    elif first and state.rules:
        queen = one_of(
            "queen", field(entry, "queen"), (Queen.ON_BOARD, Queen.SHOOTER, Queen.OPPONENT)
        )
        step = Arrangement(umpire.set_up(state, position, queen))
    else:
        rows = instance("returned", field(entry, "returned"), list)
        returned = tuple(one_of("a returned coin", row, state.returned) for row in rows)
        step = Arrangement(replace(state, position=position, seat=seat, returned=returned))
    _check_count(step.state)
    return step


def _read_stroke(entry: object, state: State, after: Position) -> Play:
    shot = _read_fields(Shot, field(entry, "shot"))
    physics = _read_fields(Physics, field(entry, "physics"))
    umpire.check_shot(state, shot, physics)
    if state.rules is None or state.situation is None:
        return played(state, shot, physics, after, None)
    fell = _read_fields(Pocketed, field(entry, "pocketed"))
    return played(state, shot, physics, after, (fell, state.rules.judge(state.situation, fell)))


def _check_count(state: State) -> None:
    """The coins that lie on the board must be those that the rulings leave."""
    if state.situation is None:
        return
    kinds = kinds_of(state.position)
    for kind, wanted in umpire.coins_wanted(state.situation, state.colour).items():
        nothing_put_back = state.board_winner is not None and kinds.count(kind) < wanted
        if kinds.count(kind) != wanted and not nothing_put_back:
            raise ValueError(
                f"the rules leave {wanted} {kind} on the board, not {kinds.count(kind)}"
            )
