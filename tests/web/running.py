"""A real server, and a real browser for it."""

import os
import shutil
import threading
from contextlib import contextmanager

from colosseum_survival.web.server import listen, make_server

FIREFOX = os.environ.get("FIREFOX")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@contextmanager
def serving():
    """Yields the page's address."""
    server = make_server()
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


def launch(playwright):
    """The Chromium on the PATH, or else Playwright's own. The Firefox that `FIREFOX` names takes their place."""
    if FIREFOX:
        return playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
    path = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
    return playwright.chromium.launch(executable_path=path, args=QUIET)
