"""What the server needs of the operating system, and does not get from every one."""

import contextlib
import errno
import mimetypes
import socket
import sys

from jupyter_client.localinterfaces import public_ips

_FILES_A_VISITOR, _OTHER_FILES = 16, 80
_MOST_FILES = 10_240  # macOS refuses more, even where its hard limit is infinite
# Voilà's event loop on Windows can watch 512 sockets. Some are for the server and its spare kernel.
_WINDOWS_SOCKETS, _SOCKETS_A_GAME, _SOCKETS_A_LESSON = 512 - 40, 13, 7


def correct_mime_types() -> None:
    """Windows' registry may call a script plain text, and a browser then refuses to run it."""
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")


def _answers(host: str, port: int) -> bool:
    """Windows and macOS let one server take a port on every address, and another on one."""
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    with contextlib.suppress(OSError), socket.create_connection((own, port), timeout=0.3):
        return True
    return False


def firewall_advice(port: int) -> str:
    """For a server that others are to reach."""
    if sys.platform == "win32":
        return (
            "If Windows Firewall asks, allow Python on this kind of network; a school's is often "
            f"Public. If phones cannot connect, allow incoming TCP on port {port}."
        )
    if sys.platform == "darwin":
        return "If the firewall asks, allow Python to accept incoming connections."
    return f"If phones cannot connect, allow incoming TCP on port {port} in the firewall."


def require_free(host: str, port: int) -> None:
    try:
        family = socket.getaddrinfo(host, port)[-1][0]
        socket.create_server((host, port), family=family).close()
        if _answers(host, port):
            raise OSError(errno.EADDRINUSE, "")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SystemExit(
                f"carrom: port {port} is in use. If Carrom is already running, open the address "
                "that it printed. Otherwise choose another with --port; the browser keeps separate "
                "saves for each port."
            ) from None
        raise SystemExit(
            f"carrom: cannot listen on {host}, port {port}: {error.strerror}"
        ) from None


def network_addresses() -> list[str]:
    """This computer's. The one with the default route is first, as others may be virtual."""
    routed = []
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # this only chooses a route: nothing is sent
        routed = [probe.getsockname()[0]]
    return list(dict.fromkeys([*routed, *public_ips()]))


def has_sockets_for(games: int, lessons: int) -> bool:
    needed = games * _SOCKETS_A_GAME + lessons * _SOCKETS_A_LESSON
    return sys.platform != "win32" or needed <= _WINDOWS_SOCKETS


def allow_files_for(visitors: int) -> int:
    """Raise the limit on open files, and give the number of these visitors that it allows."""
    if sys.platform == "win32":
        return visitors
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return visitors
    most = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft := max(soft, most), hard))
    return max(1, min(visitors, (soft - _OTHER_FILES) // _FILES_A_VISITOR))
