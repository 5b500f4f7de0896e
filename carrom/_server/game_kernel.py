"""The kernel that runs one visitor's game, made cheap to start."""

import sys

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

# A game needs no debugger or completer, and imports make little garbage to look for.
_LAUNCH = (
    "import gc, runpy, sys; gc.disable(); sys.modules.update(debugpy=None, jedi=None); "
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)
_THEN = "import gc, carrom._ui.page.app as _; gc.freeze(); gc.enable()"  # so that a spare is ready


class OurPython(KernelSpecManager):
    """Only the Python that Carrom is installed in, whatever other kernels the user has."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Thirty kernels would queue for one history file, and each start a thread to a core.
        spec.argv = [
            *(sys.executable, "-c", _LAUNCH, "-f", "{connection_file}"),
            "--HistoryManager.enabled=False",
            "--log-level=ERROR",
            f"--IPKernelApp.exec_lines={_THEN}",
        ]
        spec.env = {"OPENBLAS_NUM_THREADS": "1"}
        return spec
