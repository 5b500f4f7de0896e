import pytest
from playwright.sync_api import expect

from carrom import Seat, Shot
from carrom._ui.storage.documents import Streaks
from tests.browser.servers import NOTEBOOKS, SlowLink, voila_server
from tests.helpers import NOTHING, POT, last_coin_game

FRIENDS = last_coin_game("person").to_json()


def test_a_lost_kernel_is_announced_and_another_server_resumes_the_stroke(visit, tmp_path):
    me = visit().stock(game=FRIENDS)
    with voila_server(tmp_path, NOTEBOOKS / "play.ipynb") as first:
        me.open(first.url).shoot(Shot(0, 90, 4))  # and the server goes while the striker runs
    me.shows("The game is not answering")
    expect(me.button("Reload")).to_be_visible()
    with voila_server(
        tmp_path, NOTEBOOKS / "play.ipynb", "--base_url=/other/", port=first.port
    ) as second:
        me.open(f"{second.url}/other/").says("North’s turn")
    assert len(me.saved_game().history) == 1


def test_play_goes_on_after_30_seconds_without_a_connection(served, visit):
    with SlowLink(served.port) as link:
        me = visit().open(link.url)
        me.shoot(NOTHING)
        link.cut()
        me.page.wait_for_timeout(30_000)
        me.shows("The game is not answering")
        link.mend()
        expect(me.app.locator(".carrom-heartbeat")).to_be_hidden(timeout=60_000)
        me.says("Your turn")
        me.await_turn()
        assert me.saved_game().history[-1].seat is Seat.NORTH


def test_a_stroke_ends_in_a_hidden_tab(served, visit):
    me = visit().stock(game=FRIENDS).open(served.url)
    me.aim(POT)
    me.page.evaluate("() => { requestAnimationFrame = () => 0 }")  # which is what hiding does
    me.let_go()
    me.until(lambda: "South wins" in me.status.inner_text())


def test_one_tab_plays_at_a_time_and_a_win_after_a_second_tab_is_saved(served, visit):
    game = last_coin_game("person")
    first = visit().stock(game=game.to_json()).open(served.url)
    second = visit(beside=first).open(served.url)
    second.shows("This game is open in another tab")
    expect(second.striker()).to_be_hidden()
    second.click("Play here")
    first.shows("This game is open in another tab")
    second.shoot(NOTHING)
    second.says("North’s turn")
    second.page.close(run_before_unload=True)
    first.shows("Your game is waiting")
    first.click("Play here")
    first.says("North’s turn")
    first.shoot(NOTHING, Seat.NORTH)
    first.says("South’s turn")
    first.shoot(POT)
    first.says("South wins")
    assert len(first.saved_game().history) == 3


def test_a_reload_as_the_winning_stroke_starts_keeps_the_streak(served, visit):
    with SlowLink(served.port, 0.6) as link:
        me = visit().stock(game=last_coin_game().to_json()).open(link.url)
        me.shoot(POT)
        link.cut()  # before any answer can reach Python
        assert me.saved_game().board_winner
        assert Streaks.from_text(me.stored("streaks")).against("easy").current == 1


def test_a_tab_that_crashed_does_not_keep_the_game(served, visit):
    me = visit().stock(game=FRIENDS, owner="opened:gone").open(served.url)
    me.await_turn()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            "Object.defineProperty(window, 'localStorage', "
            "{get() { throw new DOMException('', 'SecurityError') }})",
            "blocks storage",
        ),
        (
            "for (let n = 1 << 22, i = 0; n >= 1; ) "
            "try { localStorage[i++] = 'x'.repeat(n) } catch { n >>= 1 }",
            "storage is full",
        ),
        ("localStorage.ballast = 'x'.repeat(5_100_000)", "nearly full"),
        (
            'localStorage[\'carrom:game\'] = \'{"format":"carrom-game","version":9}\'',
            "newer Carrom",
        ),
    ],
    ids=["blocked", "full", "nearly-full", "newer"],
)
def test_bad_storage_is_reported_and_the_game_runs(script, message, served, visit):
    me = visit()
    me.page.add_init_script(script)
    me.open(served.url)
    expect(me.app.locator(".carrom-notice")).to_contain_text(message)
    me.click("OK")
    me.shoot(NOTHING)
    me.says("Easy’s stroke")
    expect(me.app.locator(".carrom-notice")).to_be_hidden()
    expect(me.app.locator(".carrom-note.carrom-error")).to_be_visible()
