"""The `carrom` server, as a class and its teacher meet it."""

import pytest
from playwright.sync_api import expect

from carrom.links import to_link
from carrom.puzzles import PUZZLES, Puzzle
from tests.browser.client import Client
from tests.browser.servers import NOTEBOOKS, Server, carrom_server
from tests.helpers import NOTHING, run_to_end


@pytest.mark.parametrize(
    "path",
    [
        "/api/kernels",
        "/api/contents/",
        "/api/terminals",
        "/voila/api/contents/",
        "/voila/tree",
        "/voila/files/teacher/solutions.ipynb",
        "/voila/render/teacher/solutions.ipynb",
        "/voila/files/%2e%2e/pyproject.toml",
        "/voila/static/%2e%2e/app.py",
        "/voila/labextensions/%2e%2e/%2e%2e/%2e%2e/pyvenv.cfg",
    ],
)
def test_no_kernel_list_and_no_file_is_served(path, served):
    assert (NOTEBOOKS / "teacher" / "solutions.ipynb").exists()
    assert served.get(path)[0] in (403, 404)


def test_a_visitor_cannot_run_code(served, tmp_path):
    async def attempt():
        client = await Client.join(served.url + "/")
        code = f"open({str(tmp_path / 'ran')!r}, 'w')"
        client.send("execute_request", {"code": code, "silent": False})
        await client.fetch_states()  # answered only after what was sent before
        client.close()
        return client.kinds

    assert "execute_input" not in run_to_end(attempt())
    assert not (tmp_path / "ran").exists()


def test_a_token_separate_games_a_full_house_and_a_freed_place(visit, tmp_path):
    with carrom_server(tmp_path, "--token", "chalk", "--max-visitors", "2") as server:
        url = f"{server.url}/?token=chalk"
        assert url in server.log.read_text()
        stranger = visit()
        stranger.page.goto(server.url)
        stranger.page.get_by_label("Type the word").fill("cheese")
        stranger.page.keyboard.press("Enter")
        expect(stranger.page.get_by_text("That is not the word")).to_be_visible()
        assert len(server.kernels()) <= 1  # the spare

        one, two, asked = visit(), visit(), []
        one.page.on("request", lambda request: asked.append(request.url))
        one.open(url)
        two.open(url)
        assert [each for each in asked if each.startswith("http") and server.url not in each] == []
        stranger.page.get_by_label("Type the word").fill("chalk")
        stranger.page.evaluate(
            "document.forms[0].insertAdjacentHTML('beforeend', '<input name=new_password value=x>')"
        )
        stranger.page.get_by_role("button").click()
        expect(stranger.page.get_by_text("Carrom is full")).to_be_visible()
        assert stranger.page.reload().status == 503
        assert list(tmp_path.rglob("jupyter_server_config.json")) == []

        one.shoot(NOTHING)
        one.says("Easy’s stroke")
        two.says("Your break")
        assert two.stored("game") is None
        kernels = server.kernels()
        one.page.goto("about:blank")
        two.until(lambda: set(kernels) - set(server.kernels()))
        stranger.page.evaluate("location.hash = 'kept'")  # a shared game comes after the #

        def is_let_in():
            with stranger.page.expect_navigation() as navigation:
                stranger.page.get_by_role("button", name="Try again").click()
            assert navigation.value.request.frame.url.endswith("#kept")
            return navigation.value.status == 200

        stranger.until(is_let_in)
        stranger.ready().says("Your break")
        two.shoot(NOTHING)


def test_carrom_lessons_opens_jupyterlab_on_the_first_lesson(visit, tmp_path):
    words = ["-m", "carrom", "lessons", "mine", "--no-browser", "--port={port}", "--token=chalk"]
    with Server(words, tmp_path) as server:
        me = visit()
        me.page.goto(f"{server.url}/?token=chalk")
        expect(me.page.get_by_role("heading", name="1. The ghost spot")).to_be_visible(
            timeout=60_000
        )
    assert (tmp_path / "mine" / "6-engine-and-bot.ipynb").exists()


def test_a_link_outlives_the_login_and_another_opens_in_the_same_tab(visit, tmp_path):
    with carrom_server(tmp_path, "--token", "chalk") as server:
        me = visit()
        me.page.goto(to_link(Puzzle("<i>Mine</i>", PUZZLES[0].position), server.url))
        me.page.get_by_label("Type the word").fill("chalk")
        me.page.keyboard.press("Enter")
        me.ready().says("<i>Mine</i>")
        me.page.goto(f"{server.url}/#daily")
        me.says("day’s ")
        me.click("← Game")
        expect(me.page).to_have_url(f"{server.url}/")


def test_a_link_whose_hash_was_escaped_opens(served, visit):
    visit().open(f"{served.url}/%23daily%E0%A5%A4").shows("Copy result")
