"""Serves the page on this machine only."""

import errno
import socket
from collections.abc import Callable

import uvicorn

from colosseum_survival.errors import InputError
from colosseum_survival.web.app import create_app

HOST = "127.0.0.1"
DEFAULT_PORT = 8424


def serve(port: int | None = None, on_ready: Callable[[str], object] = print) -> None:
    """Serve until Ctrl-C. `on_ready` gets the page's address. With no port given, a busy one is passed over."""
    with listen(port) as listener:
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        make_server().run([listener])


def listen(port: int | None) -> socket.socket:
    """Connections wait on this socket until the server is up, so a browser can be opened at once."""
    try:
        return _bind(DEFAULT_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return _bind(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else "permission is denied"
        raise InputError(f"can't serve on port {port}: {cause}. Give another with `port`, or leave it out") from None


def _bind(port: int) -> socket.socket:
    listener = socket.create_server((HOST, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an acknowledgement
    return listener


def make_server() -> uvicorn.Server:
    return _Server(uvicorn.Config(create_app(), log_level="warning", ws="none", timeout_graceful_shutdown=3))


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.state.pool.stop_all()  # type: ignore[union-attr]  # or Ctrl-C would wait for a search
        await super().shutdown(sockets)
