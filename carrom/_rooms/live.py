"""A room while the server runs: its visitors, who is away, and the bots' turns."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from carrom._bot.bot import Bot, think
from carrom._bot.placing import place_to_hurt
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Stance
from carrom._game import placing
from carrom._game.commands import Command, FinishPlacing, Shoot, Snapshot
from carrom._game.steps import Play, Step
from carrom._json import Data
from carrom._rooms import limits
from carrom._rooms.limits import Rate, Refusal
from carrom._rooms.protocol import RoomView, SeatRequest, SeatView, game_data, stance_data
from carrom._rooms.room import Room
from carrom._rooms.store import Store
from carrom._work import finish

log = logging.getLogger("carrom")

_PAUSE = 0.7  # seconds that a bot takes to place, and then to aim
_THINKERS = ThreadPoolExecutor(1)  # apart from the threads in which people's strokes are played


class Clock:
    def now(self) -> float:
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


@dataclass(eq=False)
class Member:
    """One page's connection."""

    send: Callable[[Data], None]
    key: str = ""
    is_present: bool = True  # the page is in view, and answers
    room: "LiveRoom | None" = None
    view: RoomView | None = None  # as last sent,
    step: Step | None = None  # with the game up to here
    wants: tuple[Seat, str] | None = None  # an absent player's seat, under this name
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    messages: Rate = field(default_factory=lambda: Rate(limits.MESSAGES_A_SECOND, 1))
    entries: Rate = field(default_factory=lambda: Rate(limits.ENTRIES_A_MINUTE, 60))


class LiveRoom:
    def __init__(self, room: Room, expires: float, store: Store, clock: Clock) -> None:
        self.room, self.expires = room, expires
        self.members: list[Member] = []
        self._store, self._clock, self._lock = store, clock, asyncio.Lock()
        self._away_since: dict[Seat, float] = {}
        self._bot: asyncio.Task[None] | None = None
        self._bot_turn: tuple[int, str] | None = None  # a revision, and who plays it

    async def change(self, edit: Callable[[Room], Room]) -> None:
        """Store the edited room, and only then tell everyone. Edits run off the event loop."""
        async with self._lock:
            room = await asyncio.to_thread(edit, self.room)
            expires = self._clock.now() + 3600 * room.hours_kept
            try:
                await asyncio.to_thread(self._store.save, room, expires)
            except sqlite3.Error as error:
                log.error("Carrom cannot store room %s: %s", room.code, error)
                raise Refusal("not_stored") from None
            self.room, self.expires = room, expires
            self.publish()

    async def welcome(self) -> None:
        """Whoever has come back takes their seat from the bot that stood in."""

        def stood_in_for(room: Room) -> list[Seat]:
            here = self._here()
            return [seat for seat, who in room.seats.items() if who.bot and who.key in here]

        def give_back(room: Room) -> Room:
            for seat in stood_in_for(room):
                room = room.with_stand_in(seat, None)
            return room

        self.publish()
        if stood_in_for(self.room):
            await self.change(give_back)

    def _here(self) -> list[str]:
        return [member.key for member in self.members if member.is_present]

    def is_away(self, seat: Seat) -> bool:
        return seat in self._away_since

    def is_long_away(self, seat: Seat) -> bool:
        now = self._clock.now()
        return now - self._away_since.get(seat, now) >= limits.SECONDS_AWAY

    def publish(self) -> None:
        """Tell each member whatever is new to them, and start or stop a bot."""
        room, here = self.room, self._here()
        away = [seat for seat, who in room.seats.items() if who.key and who.key not in here]
        self._away_since = {seat: self._away_since.get(seat, self._clock.now()) for seat in away}
        seats = {
            seat: SeatView(
                who.name,
                bool(who.key),
                who.bot,
                who.is_ready,
                seat in away,
                self.is_long_away(seat),
                who.is_new,
            )
            for seat, who in room.seats.items()
        }
        watchers = sum(room.seat_of(key) is None for key in here)
        for member in self.members:
            if member.wants and (member.wants[0] not in away or room.seat_of(member.key)):
                member.wants = None
        asking = [(each, each.wants) for each in self.members if each.wants]
        for member in self.members:
            requests = tuple(SeatRequest(each.id, *wants, each is member) for each, wants in asking)
            view = RoomView(
                *(room.code, room.revision, seats, room.seat_of(member.key), watchers),
                *(room.sittings, requests, room.successor),
            )
            if view != member.view:
                game = game_data(room.log, member.step)
                member.view, member.step = view, room.now.step
                member.send({"type": "room", "view": view.data(), "game": game})
        self._mind_bots(here)

    def show(self, stance: Stance, but: Member | None = None) -> None:
        for member in self.members:
            if member is not but and member.is_present:
                member.send(
                    {"type": "stance", "revision": self.room.revision, **stance_data(stance)}
                )

    def _mind_bots(self, here: list[str]) -> None:
        """A bot plays only while somebody watches, and never for a player who is here."""
        seat = self.room.to_act if here else None
        who = self.room.seats[seat] if seat else None
        level = who.bot if who and who.key not in here else None
        turn = (self.room.revision, level) if level else None
        if turn != self._bot_turn:
            self._bot_turn = turn
            if turn:
                self._bot = asyncio.create_task(self._play_bot(self.room, turn))

    async def _play_bot(self, room: Room, turn: tuple[int, str]) -> None:
        """It is not cancelled, which could part a stored stroke from its telling. It gives up."""
        task, seat = asyncio.current_task(), room.to_act

        def is_wanted() -> bool:
            return self._bot_turn == turn and self._bot is task

        def play(latest: Room) -> Room:
            return latest.play(seat, command) if seat and is_wanted() else latest

        try:
            loop, step = asyncio.get_running_loop(), room.now.step
            choice = loop.run_in_executor(_THINKERS, _choose, room.now, turn[1])
            if isinstance(step, Play):  # the pages are still showing it
                await self._clock.sleep(await asyncio.to_thread(lambda: step.move.stroke.duration))
            await self._clock.sleep(_PAUSE)
            command = await choice
            if isinstance(command, Shoot):
                for shot in (None, command.shot):
                    if is_wanted():
                        self.show(Stance(command.shot.offset, shot))
                        await self._clock.sleep(_PAUSE)
            if is_wanted():
                await self.change(play)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else Refusal("failed")
            if refusal is not error:
                log.exception("Carrom's bot failed in room %s", room.code)
            for member in self.members:
                member.send(refusal_data(refusal))
            await self._clock.sleep(30)
            if is_wanted():
                self._bot_turn = None  # so it tries again


def refusal_data(refusal: Refusal) -> Data:
    return {"type": "refused", "cause": refusal.cause, "blanks": refusal.blanks}


def _choose(now: Snapshot, level: str) -> Command:
    if placing.placer(now.state):
        return FinishPlacing(finish(place_to_hurt(now.state, now.physics)))
    return Shoot(finish(think(Bot(level, now.seed), now)))
