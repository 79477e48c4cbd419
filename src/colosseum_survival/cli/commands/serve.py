"""`colosseum serve`."""

from typing import Annotated

import typer

EXAMPLE = "colosseum serve --port 8000 --no-browser"


def run(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port.", show_default="8424, or any if that is busy")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play, analyse, replay games and step through alpha-beta on a local web page."""
    import contextlib
    import threading
    import webbrowser

    from colosseum_survival.web import serve

    def announce(address: str) -> None:
        print(f"The page is at {address} (Ctrl-C stops the server)", flush=True)
        if browser:  # on a thread, since some browsers keep their caller waiting
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt):
        serve(port, announce)
