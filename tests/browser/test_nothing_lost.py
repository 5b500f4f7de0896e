import pytest
from playwright.sync_api import expect

from carrom import Seat, Shot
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
        expect(me.app.locator(".carrom-lifeline")).to_be_hidden(timeout=60_000)
        me.says("Your turn")
        me.await_turn()
        assert me.saved_game().history[-1].seat is Seat.NORTH


def test_a_stroke_ends_in_a_hidden_tab(served, visit):
    me = visit().stock(game=FRIENDS).open(served.url)
    me.aim(POT)
    me.page.evaluate("() => { requestAnimationFrame = () => 0 }")  # which is what hiding does
    me.let_go()
    me.until(lambda: "South wins" in me.status.inner_text())


def test_a_stale_tab_says_so_and_can_catch_up(served, visit):
    fresh = visit().stock(game=FRIENDS).open(served.url)
    stale = visit(beside=fresh).open(served.url)
    fresh.shoot(NOTHING)
    stale.shows("has saved a newer game")
    saved = fresh.stored("game")
    stale.shoot(POT)
    stale.says("South wins")
    assert fresh.stored("game") == saved
    stale.click("Back to the saved game")
    stale.says("North’s turn")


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
        (
            'localStorage[\'carrom:game\'] = \'{"format":"carrom-game","version":2}\'',
            "newer Carrom",
        ),
    ],
    ids=["blocked", "full", "newer"],
)
def test_bad_storage_is_reported_once_and_the_game_runs(script, message, served, visit):
    me = visit()
    me.page.add_init_script(script)
    me.open(served.url).shoot(NOTHING)
    me.shows(message)
    me.click("OK")
    me.says("Easy’s stroke")
    expect(me.app.locator(".carrom-notice")).to_be_hidden()
