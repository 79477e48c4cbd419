"""The local server and its page. The rules and the searches run here; the page in `static/` only draws."""

from colosseum_survival.web.app import create_app
from colosseum_survival.web.server import serve

__all__ = ["create_app", "serve"]
