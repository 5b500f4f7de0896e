"""Two users of a real JupyterHub, in one browser: python -m benchmarks.hub

Needs the jupyterhub package, and configurable-http-proxy on the PATH.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.servers import Server, free_port
from tests.browser.visitor import DESKTOP, Visitor, launch
from tests.helpers import NOTHING

CONFIG = Path(__file__).parents[1] / "docs" / "jupyterhub_config.py"


def hub(home):
    """The manual's configuration, with a pretend login, all on loopback."""
    (Path(home) / "config.py").write_text(
        f"{CONFIG.read_text()}\nc.Spawner.args += ['--allow-root']"
    )
    options = {
        "JupyterHub.bind_url": "http://127.0.0.1:{port}",
        "JupyterHub.hub_bind_url": f"http://127.0.0.1:{free_port()}",
        "ConfigurableHTTPProxy.api_url": f"http://127.0.0.1:{free_port()}",
        "JupyterHub.authenticator_class": "dummy",
        "JupyterHub.spawner_class": "simple",
        "Authenticator.allow_all": True,
        "SimpleLocalProcessSpawner.home_dir_template": home + "/{{username}}",
    }
    return Server(
        ["-m", "jupyterhub", "-f", "config.py", *(f"--{k}={v}" for k, v in options.items())], home
    )


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        hub(home) as server,
        sync_playwright() as playwright,
    ):
        me = Visitor(launch(playwright).new_context(**DESKTOP))
        me.page.set_default_timeout(120_000)
        me.until(lambda: server.get("/hub/login")[0] == 200)

        def log_in(user):
            me.page.context.clear_cookies()
            me.page.goto(f"{server.url}/hub/login")
            me.page.fill("#username_input", user)
            me.page.fill("#password_input", "any")
            me.page.click("#login_submit")
            me.page.wait_for_url(f"**/user/{user}/voila/render/carrom-lessons/play.ipynb*")
            me.ready()

        log_in("first")
        me.shoot(NOTHING)
        me.says("Easy’s stroke")
        (user,) = (child for child in server.kernels() if child.children())
        sizes = [each.memory_info().rss / 1e6 for each in (user, *user.children())]
        print("A user's server and kernel, MB resident:", *(f"{size:.0f}" for size in sizes))
        log_in("second")
        me.says("Your break")
        me.choose("Opponent", "Hard")
        me.shows("Streak against Hard")
        log_in("first")
        me.says("Easy’s stroke")
        print(
            "Both land on the game, and keep their own saves:",
            *me.page.evaluate("Object.keys(localStorage).sort()"),
        )


if __name__ == "__main__":
    main()
