import asyncio
import json
import threading

import pytest

from colosseum_survival.errors import InputError
from colosseum_survival.web.pool import STOPPED, WORKERS, SearchPool


@pytest.fixture(scope="module")
def pool():
    (pool := SearchPool()).start()
    return pool


def until_stopped(context):
    context.report({"started": True})
    context.stop.wait()
    return {"finished": True}


async def next_answer(answers):
    while "compiling" in (answer := json.loads(await anext(answers))):
        pass
    return answer


async def started(pool, page, job=until_stopped):
    answers = pool.answers(page, job)
    assert await next_answer(answers) == {"started": True}
    return answers


def test_a_pages_new_request_stops_its_stale_one_and_no_other_pages(pool):
    async def scenario():
        contexts = []
        elsewhere = await started(pool, "other", lambda context: contexts.append(context) or until_stopped(context))
        stale = await started(pool, "page")
        assert await next_answer(pool.answers("page", lambda context: {"new": True})) == {"new": True}
        assert await next_answer(stale) == STOPPED
        assert not contexts[0].stop.is_set()
        await elsewhere.aclose()
        assert contexts[0].stop.is_set()

    asyncio.run(scenario())


def test_when_all_workers_are_taken_the_oldest_search_gives_way(pool):
    async def scenario():
        searches = [await started(pool, f"page {number}") for number in range(WORKERS + 1)]
        assert await next_answer(searches[0]) == STOPPED

    asyncio.run(scenario())


@pytest.mark.parametrize(("error", "message"), [(InputError("no good"), "no good"), (KeyError(1), "the search failed")])
def test_a_job_that_fails_says_so_and_frees_its_worker(pool, error, message):
    def fail(context):
        raise error

    async def scenario():
        return [await next_answer(pool.answers("page", fail)) for _ in range(WORKERS + 1)]

    assert all(answer["error"].startswith(message) for answer in asyncio.run(scenario()))


def test_the_server_answers_during_a_search_and_stops_it_when_the_page_goes(client, ask, monkeypatch):
    stopped = threading.Event()

    def analyse(self, position, lines, seconds, stop, on_progress):
        on_progress(results := [Result(position.legal_moves()[0], 0.0, 1, 1, 1.0, (), None, 0.5)])
        if stop.wait(60):
            stopped.set()
        return results

    from colosseum_survival.engine import Engine, Result

    ask("move", agent="engine", position=".r../..d./..r./..r.:0,0:3,3:a")  # the engine is loaded before it is patched
    monkeypatch.setattr(Engine, "analyse", analyse)
    with client.stream("POST", "/api/analyse", json={"position": "..../..../..../....:0,0:3,3:a"}) as response:
        lines = response.iter_lines()
        assert "depth" in next(lines)
        assert ask("start", size=5)["size"] == 5
        assert not stopped.is_set()
    assert stopped.wait(60)
