import asyncio
import json
import threading

import pytest

from colosseum_survival.errors import InputError
from colosseum_survival.web.thinking import SEATS, STOPPED, Thinker


@pytest.fixture(scope="module")
def thinker():
    (thinker := Thinker()).start()
    return thinker


def until_stopped(thought):
    thought.report({"started": True})
    thought.stop.wait()
    return {"finished": True}


async def next_word(answers):
    while "compiling" in (answer := json.loads(await anext(answers))):
        pass
    return answer


async def started(thinker, page, job=until_stopped):
    answers = thinker.answers(page, job)
    assert await next_word(answers) == {"started": True}
    return answers


def test_a_pages_new_request_stops_its_stale_one_and_no_other_pages(thinker):
    async def scenario():
        thoughts = []
        elsewhere = await started(thinker, "other", lambda thought: thoughts.append(thought) or until_stopped(thought))
        stale = await started(thinker, "page")
        assert await next_word(thinker.answers("page", lambda thought: {"new": True})) == {"new": True}
        assert await next_word(stale) == STOPPED
        assert not thoughts[0].stop.is_set()
        await elsewhere.aclose()
        assert thoughts[0].stop.is_set()

    asyncio.run(scenario())


def test_when_all_seats_are_taken_the_oldest_search_gives_way(thinker):
    async def scenario():
        searches = [await started(thinker, f"page {number}") for number in range(SEATS + 1)]
        assert await next_word(searches[0]) == STOPPED

    asyncio.run(scenario())


@pytest.mark.parametrize(("error", "message"), [(InputError("no good"), "no good"), (KeyError(1), "the search failed")])
def test_a_job_that_fails_says_so_and_frees_its_seat(thinker, error, message):
    def fail(thought):
        raise error

    async def scenario():
        return [await next_word(thinker.answers("page", fail)) for _ in range(SEATS + 1)]

    assert all(answer["error"].startswith(message) for answer in asyncio.run(scenario()))


def test_the_server_answers_during_a_search_and_stops_it_when_the_page_goes(client, ask, monkeypatch):
    stopped = threading.Event()

    def analyse(self, position, lines, seconds, stop, on_progress):
        on_progress(results := [Result(position.legal_moves()[0], 0.0, 1, 1, 1.0, (), None)])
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
