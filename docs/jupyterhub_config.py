"""Carrom's part of a JupyterHub configuration. Add your own authenticator and spawner."""

c = get_config()  # noqa: F821

# Each student gets a copy of the notebooks in ~/carrom-lessons; their own work is never replaced.
start = 'carrom lessons ~/carrom-lessons --copy-only && exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", start, "--"]

# Land on the game. For the lessons: "/lab/tree/carrom-lessons/1-ghost-spot.ipynb"
c.Spawner.default_url = "/voila/render/carrom-lessons/play.ipynb"

# Free the kernels of closed tabs.
c.Spawner.args = ["--MappingKernelManager.cull_idle_timeout=600"]
