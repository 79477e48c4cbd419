"""Keeps other sites out. Any page in the user's browser can send requests to a port on the user's machine."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 1_000_000
MAX_UPLOAD = 20_000_000
UPLOAD_PATH = "/api/records"

# Any port, so that a forwarded one works. Another site's name that resolves to this machine does not.
_LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # an upgrade must not meet the old page's scripts
}


class Guard:
    """Refuses a request from elsewhere, or a large one, before its body is read."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await answer(scope, receive, send_with_headers)


def _refusal(headers: Headers, path: str) -> tuple[int, str] | None:
    host = headers.get("host", "")
    if not _LOCAL_HOST.fullmatch(host):
        return 403, "this server answers only as localhost or 127.0.0.1"
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return 403, "this server answers only its own page"
    length = headers.get("content-length", "0")
    if "transfer-encoding" in headers or not re.fullmatch("[0-9]{1,20}", length):
        return 411, "a request must state its length"
    if int(length) > (limit := MAX_UPLOAD if path == UPLOAD_PATH else MAX_BODY):
        return 413, f"that is too large for the page, whose limit is {limit // 1_000_000} MB"
    return None
