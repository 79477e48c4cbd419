"""The application: the page's files, its requests, and how their errors are answered."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from colosseum_survival.errors import ColosseumError
from colosseum_survival.web import boards, puzzles, records, reviews, searches, trees
from colosseum_survival.web.guard import Guard
from colosseum_survival.web.pool import SearchPool

STATIC = Path(__file__).parent / "static"


def create_app() -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say otherwise
    app = FastAPI(openapi_url=None, lifespan=_lifespan)
    app.state.pool = SearchPool()
    app.add_middleware(Guard)
    for module in (boards, searches, reviews, puzzles, records, trees):
        app.include_router(module.router, prefix="/api")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_exception_handler(ColosseumError, _explain)
    app.exception_handler(RequestValidationError)(_refuse)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.pool.start()
    yield


async def _explain(request: Request, error: Exception) -> JSONResponse:
    """A typo is an ordinary answer, with status 200: a browser would log any other as a failure of the page."""
    return JSONResponse({"error": str(error)})


async def _refuse(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    return JSONResponse({"error": ascii(f"{first['loc'][-1]}: {first['msg']}")[1:-1]}, 422)
