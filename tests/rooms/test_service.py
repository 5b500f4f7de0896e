import asyncio
import json
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carrom import Bot, Game, Seat, Shot
from carrom._bot.placing import place_to_hurt
from carrom._game import placing, umpire
from carrom._game.commands import FinishPlacing, MoveReturnedCoin, TurnRack
from carrom._game.game import game_on, log_of
from carrom._game.log import GameLog
from carrom._game.writing import write
from carrom._rooms import limits
from carrom._rooms.connection import Connection
from carrom._rooms.listener import Listener
from carrom._rooms.room import actor
from carrom._work import finish
from tests.helpers import FOUL, NOTHING, asynchronous, run_to_end
from tests.rooms.guest import Guest, until

SAMPLES = Path(__file__).parents[1] / "samples"
BREAK = Shot(0.02, 92, 4)


def record(guest):
    return write(GameLog(guest.now))


def stored(host):
    with sqlite3.connect(host.path) as database:
        return database.execute("SELECT code, room, game FROM rooms").fetchall()


async def play_the_board(*guests):
    while not (now := guests[0].now).state.board_winner:
        guest = next((each for each in guests if each.view.you is actor(now.state)), None)
        if guest is None:
            await until(lambda now=now: guests[0].now.step is not now.step)
        elif placing.placer(now.state):
            assert await guest.play(FinishPlacing()) is None
        else:
            assert await guest.shoot(Bot("hard", 1)(game_on(GameLog(now)))) is None


@asynchronous
async def test_everyone_gets_the_stroke_that_the_engine_plays(host):
    asha, ben = await host.pair()
    watcher = await host.enter(asha.view.code.lower(), "teacher")
    alone = game_on(GameLog(asha.now))
    alone.shoot(BREAK)
    await asha.shoot(BREAK, position={"white": []}, pocketed={"own": 9})
    assert record(asha) == record(ben) == record(watcher) == alone.to_json()
    assert [each.view.you for each in (asha, ben, watcher)] == [Seat.SOUTH, Seat.NORTH, None]
    assert (ben.view.watchers, ben.view.seats[Seat.SOUTH].name) == (1, "asha")
    assert "record" not in ben.heard[-1]["game"]


@asynchronous
async def test_a_command_that_is_not_in_order_changes_nothing(host):
    asha = await host.make()
    assert await asha.shoot(NOTHING) == "out_of_turn"  # nobody has come
    ben = await host.enter(asha.view.code, "ben", "north")
    thief, before = await host.enter(asha.view.code, "thief"), stored(host)
    refusals = [
        (ben.shoot(NOTHING), "out_of_turn"),
        (ben.shoot(NOTHING, seat="south"), "out_of_turn"),
        (thief.shoot(NOTHING), "not_seated"),
        (thief.say("sit", seat="south", name="asha"), "seat_taken"),
        (thief.say("resign"), "not_seated"),
        (thief.say("stand_in", seat="south"), "not_seated"),
        (Guest(host, "").shoot(NOTHING), "not_seated"),
        (ben.say("seat_bot", seat="south", bot="easy"), "seat_taken"),
        (ben.say("stand_in", seat="south"), "not_away"),
        (ben.say("sit", seat="east", name=""), "malformed"),
        (ben.say("ready"), "late"),
        (asha.shoot(NOTHING, revision=1), "late"),
        (asha.shoot(Shot(0.3, 90, 1)), "illegal"),
        (asha.shoot(Shot(0, 90, 99)), "illegal"),
        (asha.play(TurnRack(5)), "illegal"),
        (asha.play(FinishPlacing()), "out_of_turn"),
        (asha.say("play", command="shoot", shot={"offset": 0, "angle": "up"}), "malformed"),
        (asha.say("rename", name="x" * 25), "long_name"),
        (asha.say("rename", name="\u202eahsa"), "bad_name"),
        (asha.say("rename", name="x" * 2000), "too_big"),
        (asha.say("enter", key="asha", code="AAAAA"), "no_room"),
        (asha.say("enter", key="asha", code="'; DROP"), "bad_code"),
        (asha.send(b"\xff{"), "malformed"),
    ]
    assert [await asking for asking, _ in refusals] == [cause for _, cause in refusals]
    assert stored(host) == before


@asynchronous
async def test_one_stroke_sent_twice_at_once_is_played_once(host):
    asha, ben = await host.pair()
    other_tab = await host.enter(asha.view.code, "asha")
    causes = await asyncio.gather(asha.shoot(NOTHING), other_tab.shoot(NOTHING, revision=0))
    assert ("late" in causes, ben.now.step.plays) == (True, 1)


_WORDS = "make enter presence stance sit rename seat_bot stand_in play ready resign shoot turn_rack"
_FIELDS = "key code name seat seats bot rules target command shot offset index spot degrees present"
_VALUES = st.recursive(
    st.sampled_from([None, True, 0, -1, 1e999, "", "south", "CASUAL", "here", *_WORDS.split()]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("offset"), inner),
    max_leaves=3,
)


def test_no_message_from_a_watcher_touches_the_game(host):
    asha, _ = run_to_end(host.pair())
    before = stored(host)

    @settings(max_examples=60)
    @given(
        st.sampled_from(_WORDS.split()),
        st.fixed_dictionaries(dict.fromkeys(_FIELDS.split(), _VALUES)),
    )
    @asynchronous
    async def attempt(kind, fields):
        watcher = await host.enter(asha.view.code, "watcher")
        assert await watcher.say(kind, **fields) != "failed"
        watcher.drop()

    attempt()
    assert stored(host)[:1] == before


@asynchronous
async def test_only_the_shooter_s_aim_is_passed_on(host):
    asha, ben = await host.pair()
    await ben.say("stance", offset=0.1, shot=None)
    await asha.say("stance", offset=0.05, shot=None, revision=7)
    await asha.say("stance", offset=-0.1, shot=None)
    seen = [[m["offset"] for m in each.heard if m["type"] == "stance"] for each in (asha, ben)]
    assert seen == [[], [-0.1]]


@pytest.mark.parametrize(
    ("rules", "target", "seats"),
    [
        ("ICF", 25, ["here", "hard", "open", "hard"]),
        ("STRICT", 1, ["here", "open"]),
        ("FREESTYLE", 170, ["here", "hard", "open"]),
    ],
)
@asynchronous
async def test_a_board_is_played_out_and_the_next_waits_for_everyone(rules, target, seats, host):
    asha, ben = await host.pair(rules=rules, target=target, seats=seats)
    await play_the_board(asha, ben)
    assert record(asha) == record(ben)
    assert json.loads(stored(host)[0][2])["steps"] == json.loads(record(ben))["steps"]
    is_finished = bool(asha.now.state.match_winner)
    await asha.say("ready")
    assert ben.now.state.board_winner
    await ben.say("ready")
    assert (asha.now.state.board_winner, asha.now.step.index == 0) == (None, is_finished)
    assert asha.now.state.breaker is list(asha.view.seats)[1]
    assert Game.from_json(stored(host)[0][2]).position == ben.now.state.position
    asha.drop()
    ben.drop()


@asynchronous
async def test_under_icf_the_opponent_places_what_comes_back(host):
    asha, ben = await host.pair(rules="ICF")
    assert await asha.play(TurnRack(5)) is None
    while not placing.placer(asha.now.state):
        guest, game = (asha, ben)[asha.now.state.seat is Seat.NORTH], game_on(GameLog(asha.now))
        is_free = any(
            a <= FOUL.offset <= b for a, b in umpire.free_stretches(asha.now.state, game.physics)
        )
        has_coins = len(game.position.white) < 9 and len(game.position.black) < 9
        await guest.shoot(FOUL if is_free and has_coins else Bot("medium", 1)(game))
        if asha.now.state.board_winner:
            await asha.say("ready")
            await ben.say("ready")
    placer, other = sorted((asha, ben), key=lambda each: each.view.you is not actor(asha.now.state))
    assert await other.play(FinishPlacing()) == await placer.shoot(NOTHING) == "out_of_turn"
    assert await placer.play(MoveReturnedCoin(0, (0.3, 0))) == "illegal"
    (spot, *_) = finish(place_to_hurt(asha.now.state, asha.now.physics))
    for command in (MoveReturnedCoin(0, spot), FinishPlacing()):
        assert await placer.play(command) is None
        assert record(asha) == record(ben)


@asynchronous
async def test_a_restart_resumes_the_same_seats_at_the_same_stroke(host):
    asha, ben = await host.pair()
    await asha.shoot(BREAK)
    host.restart()
    back, stranger = [await host.enter(asha.view.code, key) for key in ("ben", "stranger")]
    assert (back.view.you, stranger.view.you, record(back)) == (Seat.NORTH, None, record(ben))
    assert (back.view.revision, back.view.seats[Seat.SOUTH].is_away) == (1, True)
    assert "asha" not in json.loads(stored(host)[0][1])["seats"]["south"]["key"]


@asynchronous
async def test_a_bot_stands_in_after_a_wait_and_gives_the_seat_back(host):
    asha, ben = await host.pair()
    await asha.say("presence", present=False)
    await host.wait(limits.SECONDS_AWAY - 1)
    assert ben.view.seats[Seat.SOUTH].is_away
    assert await ben.say("stand_in", seat="south") == "not_away"
    await host.wait(1)
    assert await ben.say("stand_in", seat="south") is None
    await until(lambda: ben.now.state.seat is Seat.NORTH)
    assert any(each.get("shot") for each in ben.heard)  # it was seen to aim
    assert (
        await (await host.enter(ben.view.code, "thief")).say("sit", seat="south", name="")
        == "seat_taken"
    )
    await asha.say("presence", present=True)
    assert (asha.view.you, ben.view.seats[Seat.SOUTH].bot) == (Seat.SOUTH, None)


@asynchronous
async def test_bots_play_only_while_somebody_is_there(host):
    teacher = await host.make(seats=["easy", "easy"])
    await until(lambda: teacher.now.step.plays)
    await teacher.say("presence", present=False)
    await asyncio.sleep(0.2)
    plays = teacher.now.step.plays
    await asyncio.sleep(0.3)
    assert teacher.now.step.plays == plays
    await teacher.say("presence", present=True)
    await until(lambda: teacher.now.step.plays > plays)
    teacher.drop()


@asynchronous
async def test_leaving_a_game_of_two_resigns_it_and_frees_the_seat(host):
    asha, ben = await host.pair()
    await asha.shoot(NOTHING)
    await ben.say("leave")
    assert (asha.now.state.resigned, asha.view.open_seats) == (Seat.NORTH, [Seat.NORTH])
    await asha.say("ready")
    assert asha.now.step.plays == 1  # until there is somebody to play
    assert await ben.say("resign") == "not_seated"
    await asha.say("seat_bot", seat="north", bot="easy")
    assert (asha.now.state.resigned, asha.now.state.breaker) == (None, Seat.NORTH)
    asha.drop()


@asynchronous
async def test_among_three_a_bot_takes_over_from_whoever_resigns(host):
    asha, ben = await host.pair(rules="FREESTYLE", target=170, seats=["here", "easy", "open"])
    await ben.say("resign")
    assert (ben.view.you, asha.now.state.resigned, asha.view.seats[Seat.NORTH].bot) == (
        None,
        None,
        "medium",
    )


@asynchronous
async def test_idle_rooms_expire_even_across_a_restart(host):
    (asha, _), unplayed = await host.pair(), await host.make()
    await asha.shoot(NOTHING)
    await host.wait(3600)
    assert (unplayed.heard[-1]["type"], len(stored(host))) == ("closed", 1)
    host.restart()
    await host.wait(23 * 3600)
    assert (await host.enter(asha.view.code, "asha")).heard[-1]["cause"] == "no_room"
    assert stored(host) == []


@asynchronous
async def test_rooms_rates_and_the_length_of_a_game_have_limits(host, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROOMS", 1)
    monkeypatch.setattr(limits, "MOST_STEPS", 1)
    asha, ben = await host.pair()
    assert (await host.make()).heard[-1]["blanks"] == {"most": 1}
    assert [await asha.shoot(NOTHING), await ben.shoot(NOTHING)] == [None, "long_game"]
    tries = [await ben.say("enter", key="ben", code="AAAAA") for _ in range(10)]
    assert tries == ["no_room"] * 9 + ["too_many_tries"]
    await host.wait(1)
    for _ in range(limits.MESSAGES_A_SECOND + 1):
        await host.service.receive(asha.member, b'{"type": "presence", "present": true}')
    assert [each["cause"] for each in asha.heard if "cause" in each] == ["too_fast"]


@pytest.mark.logs_errors
@asynchronous
async def test_a_stroke_that_cannot_be_stored_is_not_played(host):
    asha, ben = await host.pair()
    host.store._database.execute("PRAGMA query_only = ON")
    assert (await asha.shoot(BREAK), ben.now.step.plays) == ("not_stored", 0)
    host.store._database.execute("PRAGMA query_only = OFF")
    await asha.shoot(NOTHING)
    assert [move.shot for move in Game.from_json(stored(host)[0][2]).history] == [NOTHING]


@pytest.mark.parametrize(("version", "told"), [(1, "Asha"), (2, "newer")])
@asynchronous
async def test_a_stored_room_opens_unless_it_is_newer(version, told, host):
    room = (SAMPLES / "room-v1.json").read_text().replace('"version": 1', f'"version": {version}')
    game = (SAMPLES / "game-v1.json").read_text()
    with sqlite3.connect(host.path) as database:
        database.execute("INSERT INTO rooms VALUES ('BCDFG', 1e9, ?, ?)", (room, game))
    host.restart()
    asha = await host.enter("BCDFG", "asha")
    asha.drop()
    assert told in json.dumps(asha.heard[0])
    assert stored(host) == [("BCDFG", room, game)]
    if version == 1:
        assert (asha.view.you, asha.now.state) == (Seat.SOUTH, log_of(Game.from_json(game)).state)


@asynchronous
async def test_the_listener_wants_its_secret_and_short_lines(host):
    listener, heard = Listener(host.service, [], has_token=False), []
    await listener.start()
    for secret, message in (("wrong", {}), (listener.endpoint.secret, {"type": "x" * 70_000})):
        heard.append(answers := [])
        Connection(listener.endpoint._replace(secret=secret), answers.append).send(message)
        await until(lambda answers=answers: {"type": "lost"} in answers)
    listener.close()
    assert [[each.get("cause") for each in answers[:-1]] for answers in heard] == [[], ["too_big"]]
