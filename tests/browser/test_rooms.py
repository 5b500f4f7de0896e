"""Rooms, with a browser profile for each player."""

from playwright.sync_api import expect

from carrom import Game, Shot
from tests.browser.servers import SlowLink, carrom_server
from tests.browser.visitor import PHONE
from tests.helpers import NOTHING


def join(visitor, url, name):
    visitor.open(url + ").").app.get_by_label("Your name").fill(name)
    visitor.click("Join the game")
    return visitor


def invitation(host):
    expect(host.app.get_by_role("img", name="QR code")).to_be_visible()
    return host.app.locator(".carrom-url").inner_text()


def test_two_play_through_a_reload_a_cut_link_and_a_killed_server(visit, tmp_path):
    options = "--token", "chalk", "--base-url", "club/carrom"
    with carrom_server(tmp_path, *options) as server, SlowLink(server.port) as link:
        asha = visit().open(f"{server.url}/club/carrom?token=chalk")
        asha.make_room()
        url = invitation(asha)
        assert asha.page.url == url
        ben = visit(PHONE)
        ben.page.goto(url.replace(server.url, link.url))
        ben.page.get_by_label("Type the word").fill("chalk")
        ben.page.keyboard.press("Enter")
        ben.ready().app.get_by_label("Your name").fill("Ben")
        ben.page.keyboard.press("Enter")

        asha.aim(Shot(0.1, 90, 0.5))
        ben.until(lambda: ben.colour_at(1, (-0.1, 0.2526))[3] > 0)  # at the far side, mirrored
        asha.let_go()
        ben.says("Your turn")
        ben.reload().shoot(NOTHING)
        asha.says("Ben’s stroke")

        link.cut()
        asha.shoot(NOTHING)
        asha.shows("Ben is away")
        link.mend()
        ben.says("South’s stroke")
        ben.await_turn()
        server.process.kill()
        ben.shows("not answering")
        with carrom_server(tmp_path, *options, port=server.port) as again:
            for each in (asha, ben):
                expect(each.app.get_by_text("not answering")).to_be_hidden(timeout=60_000)
            ben.ready().shoot(NOTHING)
            asha.ready().says("Your turn")
            asha.click("Game")
            with asha.page.expect_download() as download:
                asha.click("Save the game")
            assert len(Game.from_json(download.value.path().read_text()).history) == 4
            assert asha.stored("game") is None
            assert "Traceback" not in again.log.read_text()


def test_four_play_doubles_and_each_takes_a_turn(visit, served):
    host = visit(PHONE).open(served.url)
    host.click("Game", "New game")
    host.choose("North", "A friend elsewhere")
    host.choose("Sides", "Doubles")
    host.click("Make the room")
    url = invitation(host)
    players = [host]
    for name in ("Ben", "Chitra", "Dev"):
        players.append(join(visit(PHONE), url, name))
        host.shows(name)
    for player in players:
        player.says("Your ")
        player.shoot(NOTHING)
    host.says("Dev’s stroke")
    players[1].shows("You & Dev")
