"""`carrom lessons`: JupyterLab, on a student's own copy of the notebooks."""

from pathlib import Path

from carrom._course import notebooks


def open_lab(folder: Path, host: str, port: int, token: str | None, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.expanduser().resolve()}",
            f"--LabApp.default_url=/lab/tree/{notebooks.lessons_in(notebooks.FOLDER)[0].name}",
            f"--ip={host}",
            f"--port={port}",
            "--ServerApp.port_retries=0",
            "--allow-root",
            *([f"--IdentityProvider.token={token}"] if token else []),
            *([] if browser else ["--no-browser"]),
        ]
    )
