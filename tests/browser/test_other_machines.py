"""Conditions of other systems, browsers and networks, imposed on this one."""

import contextlib
import re
import sys

import pytest
from playwright.sync_api import Error, expect

from tests.browser.client import Client
from tests.browser.servers import NOTEBOOKS, Server, SlowLink, carrom_server, voila_server
from tests.browser.visitor import PHONE
from tests.helpers import NOTHING, run_to_end

AS_ON_IOS_16 = """
delete AbortSignal.any;
delete Promise.withResolvers;
delete window.requestIdleCallback;
delete window.OffscreenCanvas;
for (const kind of [Document, ShadowRoot]) delete kind.prototype.adoptedStyleSheets;
const listen = window.addEventListener;
window.addEventListener = (type, ...rest) => type == "beforeunload" || listen(type, ...rest);
"""

# ipywidgets polls for a model every 100 ms, for 2 s. Here the models come during its last sleep.
MODELS_COME_LATE = """
const [later, send, held] = [setTimeout, WebSocket.prototype.send, []];
WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)) };
window.setTimeout = (wake, ms, ...rest) => {
  if (ms != 100 || !new Error().stack.includes("get_model")) return later(wake, ms, ...rest);
  window.hasPolled = true;
  WebSocket.prototype.send = send;
  held.splice(0).forEach((release) => release());
  const look = () => (jupyterapp.widgetManager.restoredStatus ? wake() : later(look, 50));
  return later(look, 2100);
};
"""


def server_after(code, home, *options):
    start = f"{code}; from carrom._cli.main import main; main()"
    return Server(["-c", start, "--no-browser", "--port={port}", *options], home)


def with_open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_low_limit_on_open_files_is_raised_or_else_said(tmp_path):
    async def arrive(server, count):
        return [(await Client.join(server.url + "/")).kernel for _ in range(count)]

    with server_after(with_open_files(48, 1024), tmp_path) as server:
        assert len(set(run_to_end(arrive(server, 4)))) == 4
    with server_after(with_open_files(100, 100), tmp_path) as server:
        assert [server.get("/")[0] for _ in range(2)] == [200, 503]
        assert "limit on open files" in server.log.read_text()


def test_one_tab_holds_one_place_on_an_old_iphone_served_from_windows(visit, tmp_path):
    registry = "import mimetypes; [mimetypes.add_type('text/plain', e) for e in ('.js', '.css')]"
    with server_after(registry, tmp_path, "--max-visitors", "1") as server:
        me = visit(PHONE)
        me.page.add_init_script(AS_ON_IOS_16)
        for _ in range(4):
            with contextlib.suppress(Error):  # the page's own reload may get there first
                me.page.goto(server.url, wait_until="commit")
            me.page.wait_for_timeout(400)
        me.board.wait_for(timeout=60_000)
        me.ready().shoot(NOTHING)
        me.page.goto(f"{server.url}/voila/render/1-ghost-spot.ipynb")
        me.page.get_by_role("link", name=re.compile(r"^2\. ")).last.click(timeout=60_000)
        expect(me.page.get_by_role("heading", name=re.compile(r"^2\. "))).to_be_visible(
            timeout=60_000
        )
        expect(me.board).to_be_visible()
        assert server.get("/")[0] == 503
        me.page.goto("about:blank")
        me.until(lambda: server.get("/")[0] == 200)
        assert "Traceback" not in server.log.read_text()


def test_plain_voila_plays_without_abort_signal_any_and_with_late_widgets(visit, tmp_path):
    with voila_server(tmp_path, NOTEBOOKS / "play.ipynb") as server:
        me = visit(PHONE)
        me.page.add_init_script(AS_ON_IOS_16 + MODELS_COME_LATE)
        me.open(server.url).shoot(NOTHING)
        assert me.page.evaluate("hasPolled")


@pytest.mark.parametrize("path", ["", "voila/render/1-ghost-spot.ipynb"])
def test_widgets_that_come_late_are_shown(path, visit, served):
    me = visit()
    me.page.add_init_script(MODELS_COME_LATE)
    me.page.goto(f"{served.url}/{path}", timeout=60_000)
    me.wait_for("window.hasPolled && !document.body.textContent.includes('Loading widget')")
    expect(me.page.get_by_text("model not found")).to_have_count(0)
    expect(me.board).to_be_attached()


def test_a_page_that_cannot_start_offers_to_load_again(visit, served):
    me = visit(PHONE)
    me.page.route("**/labextensions/**", lambda route: route.abort())
    me.page.goto(served.url)
    again = me.page.get_by_role("button", name="Try again")
    expect(again).to_be_hidden()
    me.page.evaluate("document.getAnimations().forEach((a) => a.currentTime += 30_000)")
    expect(again).to_be_in_viewport(ratio=1)
    me.page.unroute("**/labextensions/**")
    again.click()
    me.ready().says("Your break")


def test_an_older_browser_is_told_so(visit, served):
    me = visit(PHONE)
    me.page.add_init_script("CSS.supports = (text) => !text.includes('container')")
    me.page.goto(served.url)
    expect(me.page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_a_proxy_that_refuses_websockets_is_named(visit, served):
    with SlowLink(served.port, refuses=b"Upgrade: websocket") as link:
        me = visit()
        me.page.goto(link.url)
        expect(me.page.get_by_text("refuses WebSockets")).to_be_in_viewport()


def test_a_tab_from_before_a_restart_is_turned_away_quietly(tmp_path):
    kernel = "00000000-0000-0000-0000-000000000000"
    with carrom_server(tmp_path) as server:
        asked = [server.get(f"/api/kernels/{kernel}{path}")[0] for path in ("", "/channels")]
        asked.append(server.get(f"/voila/api/shutdown/{kernel}", method="POST")[0])
        asked.append(server.get("/voila/labextensions/an-older-script.js")[0])
        assert asked == [404, 404, 204, 404]
        assert server.log.read_text().splitlines()[2:] == []


def test_a_first_visit_is_under_2_mb_and_a_second_under_200_kb(visit, served):
    me, sizes = visit(PHONE), []
    with SlowLink(served.port) as link:
        for tab in (me, visit(PHONE, beside=me)):
            tab.page.goto(link.url, wait_until="commit")
            expect(tab.page.locator("#carrom-loading svg")).to_be_in_viewport()
            tab.ready().await_turn()
            expect(tab.page.locator("#carrom-loading")).to_be_hidden()
            sizes.append(link.downloaded - sum(sizes))
            tab.page.close()
    print(sizes)
    assert sizes[0] < 2_000_000
    assert sizes[1] < 200_000
