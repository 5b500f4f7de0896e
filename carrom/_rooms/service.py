"""Answers the pages' messages, none of which is trusted. It knows nothing of sockets."""

import asyncio
import hashlib

from carrom import _json
from carrom._bot.bot import LEVELS
from carrom._equipment.seat import Seat
from carrom._game import umpire
from carrom._game.game import Game, log_of
from carrom._json import Data, field
from carrom._rooms import limits
from carrom._rooms.limits import Refusal, checked_code, checked_name
from carrom._rooms.live import Clock, LiveRoom, Member, log, refusal_data
from carrom._rooms.protocol import HERE, OPEN, Stance, command_from
from carrom._rooms.room import STAND_IN, Occupant, Room
from carrom._rooms.store import Store
from carrom._values import flag, instance, one_of, whole
from carrom.rules._ruleset import Ruleset

_EDITS = ("sit", "rename", "seat_bot", "stand_in", "play", "ready", "resign", "leave")


class Service:
    def __init__(self, store: Store, clock: Clock | None = None) -> None:
        self._store, self._clock = store, clock or Clock()
        self._stored = store.expiries()  # the rooms that nobody has entered since the start
        self._live: dict[str, LiveRoom] = {}
        self._lock = asyncio.Lock()  # held to make, load or end a room

    async def receive(self, member: Member, line: bytes) -> None:
        try:
            if not member.messages.allows(self._clock.now()):
                raise Refusal("too_fast")
            if len(line) > limits.MOST_BYTES:
                raise Refusal("too_big", most=limits.MOST_BYTES)
            await self._handle(member, _json.parse(line))
        except Refusal as refusal:
            member.send(refusal_data(refusal))
        except ValueError as error:
            member.send(refusal_data(Refusal("malformed", why=error)))
        except Exception:
            log.exception("Carrom failed on a message to a room")
            member.send(refusal_data(Refusal("failed")))

    def disconnect(self, member: Member) -> None:
        """Its seat is kept."""
        live, member.room, member.view, member.step = member.room, None, None, None
        if live:
            live.members.remove(member)
            live.publish()

    async def tick(self) -> None:
        """What time alone changes. Call it every second or so."""
        now = self._clock.now()
        async with self._lock:
            expiries = self._stored | {code: live.expires for code, live in self._live.items()}
            for code in (code for code, expires in expiries.items() if expires <= now):
                self._stored.pop(code, None)
                for member in list(live.members) if (live := self._live.pop(code, None)) else ():
                    self.disconnect(member)
                    member.send({"type": "closed", "text": str(Refusal("expired"))})
                await asyncio.to_thread(self._store.delete, code)
        for live in self._live.values():
            live.publish()

    async def _handle(self, member: Member, message: Data) -> None:
        kinds = ("make", "enter", "presence", "stance", *_EDITS)
        kind, live = one_of("type", field(message, "type"), kinds), member.room
        if kind in ("make", "enter"):
            await self._enter(member, message)
        elif kind == "presence":
            member.is_present = flag("present", field(message, "present"))
            if live:
                await live.welcome(member)
        elif kind == "leave":
            if live and live.room.seat_of(member.key):
                await live.change(lambda room: room.leave(_own_seat(room, member)))
            self.disconnect(member)
        elif live is None:
            raise Refusal("not_seated")
        elif kind == "stance":
            _relay(live, member, message)
        else:
            await live.change(lambda room: _edited(room, live, member, message))

    async def _enter(self, member: Member, message: Data) -> None:
        if not member.entries.allows(self._clock.now()):
            raise Refusal("too_many_tries", most=limits.ENTRIES_A_MINUTE)
        key = hashlib.sha256(instance("key", field(message, "key"), str).encode()).hexdigest()
        async with self._lock:
            if message["type"] == "make":
                live = await self._make(key, message)
            else:
                live = await self._find(checked_code(field(message, "code")))
            self.disconnect(member)
            member.key, member.room = key, live
            live.members.append(member)
        await live.welcome(member)

    async def _make(self, key: str, message: Data) -> LiveRoom:
        if len(self._live) + len(self._stored) >= limits.MOST_ROOMS:
            raise Refusal("too_many_rooms", most=limits.MOST_ROOMS)
        wanted = instance("seats", field(message, "seats"), list)
        game = Game(Ruleset(field(message, "rules"), field(message, "target")), seats=len(wanted))
        if wanted.count(HERE) > 1:
            raise ValueError("a person has one seat")
        sitters = {HERE: Occupant(checked_name(field(message, "name")), key), OPEN: Occupant()}
        sitters |= {level: Occupant(bot=level) for level in LEVELS}
        now = log_of(game).now
        occupants = (sitters[one_of("a seat", who, sitters)] for who in wanted)
        while (code := limits.new_code()) in self._live or code in self._stored:
            pass
        room = Room(code, dict(zip(now.state.seats, occupants, strict=True)), now)
        live = LiveRoom(room, 0, self._store, self._clock)
        await live.change(lambda room: room)
        self._live[code] = live
        return live

    async def _find(self, code: str) -> LiveRoom:
        if code in self._stored:
            try:
                room = await asyncio.to_thread(self._store.load, code)
            except ValueError as error:
                raise Refusal("damaged", code=code, why=error) from None
            self._live[code] = LiveRoom(room, self._stored.pop(code), self._store, self._clock)
        if code not in self._live:
            raise Refusal("no_room", code=code)
        return self._live[code]


def _own_seat(room: Room, member: Member) -> Seat:
    if (seat := room.seat_of(member.key)) is None:
        raise Refusal("not_seated")
    return seat


def _edited(room: Room, live: LiveRoom, member: Member, message: Data) -> Room:
    def named_seat() -> Seat:
        return Seat(one_of("seat", field(message, "seat"), [seat.value for seat in room.seats]))

    kind = message["type"]
    follows_a_step = kind in ("play", "ready", "resign")
    if follows_a_step and whole("revision", field(message, "revision")) != room.revision:
        raise Refusal("late")
    if kind == "sit":
        return room.sit(named_seat(), member.key, checked_name(field(message, "name")))
    if kind == "ready":
        return room.ready(room.seat_of(member.key))
    own = _own_seat(room, member)
    if kind == "play":
        return room.play(own, command_from(message))
    if kind == "rename":
        return room.rename(own, checked_name(field(message, "name")))
    if kind == "seat_bot":
        return room.seat_bot(named_seat(), one_of("bot", field(message, "bot"), (None, *LEVELS)))
    if kind == "resign":
        return room.resign(own)
    if not live.is_long_away(named_seat()):
        raise Refusal("not_away", seconds=limits.SECONDS_AWAY)
    return room.with_stand_in(named_seat(), STAND_IN)


def _relay(live: LiveRoom, member: Member, message: Data) -> None:
    """A stance that is late or out of turn is dropped without a word: nothing hangs on it."""
    room, stance = live.room, Stance.from_data(message)
    is_current = field(message, "revision") == room.revision and room.to_act is not None
    if is_current and room.seat_of(member.key) is room.to_act:
        if stance.shot:
            umpire.check_shot(room.now.state, stance.shot, room.now.physics)
        live.show(stance, but=member)
