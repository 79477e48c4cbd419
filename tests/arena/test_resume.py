"""A run resumes only with the agents that began it, and nobody is scored for a fault of ours."""

import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from colosseum_survival import Engine
from colosseum_survival.agents.minimax import MinimaxAgent
from colosseum_survival.agents.random_agent import RandomAgent
from colosseum_survival.arena import append_games, entrant, read_games, run_match, run_tournament
from colosseum_survival.arena.events.resume import built_in, players
from colosseum_survival.arena.events.resume.python_code import Reach
from colosseum_survival.arena.seats import course
from colosseum_survival.errors import InputError
from tests.arena.helpers import PATIENT, START, games_in, write, write_agent

AGENTS = {
    "a helper": "def pick(): return {}\ndef agent(position): return position.legal_moves()[pick()]",
    "a constant": "PICK = {}\nagent = lambda position: position.legal_moves()[PICK]",
    "a default": "def agent(position, pick={}): return position.legal_moves()[pick]",
    "a closure": "agent = (lambda pick: lambda position: position.legal_moves()[pick])({})",
    "a table": "import numpy as np\nW = {{'k': np.array([{}])}}\nagent = lambda p: p.legal_moves()[W['k'][0]]",
    "a cached helper": "import functools\nf = functools.cache(lambda: {})\nagent = lambda p: p.legal_moves()[f()]",
    "a base class": """
class Base:
    pick = property(lambda self: {})
class agent(Base):
    def choose(self, position, seconds): return position.legal_moves()[super().pick]""",
    "an object's state": """
import dataclasses
@dataclasses.dataclass
class Mine:
    pick: int
    def choose(self, position, seconds): return position.legal_moves()[self.pick]
agent = Mine({})""",
    "a module": "open('h.py', 'w').write('PICK = {}')\nimport h\nagent = lambda p: p.legal_moves()[h.PICK]",
    "a late import": """
open('h.py', 'w').write('def pick(): return {}')
def agent(position):
    from h import pick
    return position.legal_moves()[pick()]""",
    "a file": "open('w.txt', 'w').write('{}')\nagent = lambda p: p.legal_moves()[int(open('w.txt').read())]",
}


def match(agent, games=4, **options):
    return run_match(entrant(agent, "mine"), "random", games=games, sizes=5, seed=1, out="games.jsonl", **options)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    sys.modules.pop("h", None)


def defined(text):
    sys.modules.pop("h", None)
    exec(text, space := {"__name__": "__main__"})
    return space["agent"]


@pytest.mark.parametrize("kind", AGENTS)
def test_a_change_to_anything_that_a_python_agent_reaches_is_noticed(kind, monkeypatch):
    match(defined(AGENTS[kind].format(0)), games=2)
    with monkeypatch.context() as patch:
        patch.delattr(players, "_first_difference")  # the fingerprint alone must do, as for an agent on a clock
        assert match(defined("# a comment\n" + AGENTS[kind].format(0))).score.games == 4
    with pytest.raises(InputError, match="mine has been edited"):
        match(defined(AGENTS[kind].format(-1)))


def test_a_fingerprint_is_the_same_in_every_process():
    script = """
import enum, logging, random, numpy as np
from colosseum_survival import Position
from colosseum_survival.arena.events.resume.python_code import Reach
class Style(enum.Enum): BOLD = 1
NAMES, luck, log = {"x", "y", "z"}, (random.Random(), np.random.default_rng()), logging.getLogger("mine")
print(Reach(lambda p: (NAMES, luck, log, Style.BOLD, np.sqrt, Position.random(6, 1), p in {"u", "r"})).digest)"""
    [digest] = {subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)}
    assert digest != "None\n"


def test_an_engine_that_an_agent_holds_counts_by_its_settings():
    def agent_of(engine):
        return lambda position: engine.search(position, nodes=10).move

    used = agent_of(Engine(table_mb=1))
    used(START)
    digests = [
        Reach(agent).digest for agent in (used, agent_of(Engine(table_mb=1)), agent_of(Engine("territory", table_mb=1)))
    ]
    assert None not in digests
    assert digests[0] == digests[1] != digests[2]


def test_an_agent_that_has_only_filled_its_table_resumes():
    table = {}
    for games in (2, 4):
        assert match(lambda p: table.setdefault(p, p.legal_moves()[0]), games).score.games == games


def test_where_no_fingerprint_can_tell_the_moves_must():
    lock, picks = threading.Lock(), [0]

    def agent(position):
        with lock:
            return position.legal_moves()[picks[0]]

    assert Reach(agent).digest is None
    match(agent, games=2)
    match(agent)
    picks[0] = -1
    with pytest.raises(InputError, match=r"no fingerprint can tell.*move 1 of game 1"):
        match(agent)


@pytest.mark.parametrize("agent", ["minimax", lambda seed: MinimaxAgent(seed)], ids=["by name", "in Python"])
def test_a_built_in_agent_that_an_upgrade_changes_is_noticed(agent, monkeypatch, request):
    request.addfinalizer(built_in.play_of.cache_clear)
    match(agent)
    built_in.play_of.cache_clear()
    monkeypatch.setattr(MinimaxAgent, "choose", lambda self, position, seconds=None: position.legal_moves()[0])
    with pytest.raises(InputError, match="edited or upgraded"):
        match(agent)


def test_a_student_keeps_the_name_that_an_older_version_gave_the_same_files(tmp_path):
    options, old = {"sizes": 4, "seed": 1, "sandbox": False, "out": "games.jsonl"}, "ann_101_9001_student_agent"
    run_tournament({old: write_agent(tmp_path / "ann.py")}, gauntlet="random", games=2, **options)
    assert set(run_tournament(["ann.py", "random"], games=4, **options).tally.agents) == {old, "random"}


def test_two_games_in_one_place_are_refused():
    match("random")
    first = next(read_games("games.jsonl"))
    append_games(
        "games.jsonl", [replace(game, pair=0) for game in read_games("games.jsonl") if game.start != first.start]
    )
    with pytest.raises(InputError, match="two different games as pair 0"):
        match("random")


def test_a_built_in_agent_that_fails_stops_the_run(monkeypatch):
    def break_it(progress):
        if progress.done == 2:
            monkeypatch.setattr(RandomAgent, "choose", lambda *_: 1 / 0)

    with pytest.raises(InputError, match=r"(?s)built-in agent .* failed.*ZeroDivisionError"):
        match("random", on_progress=break_it)
    assert len(games_in("games.jsonl")) == 2


@pytest.mark.parametrize("lasts", [False, True])
def test_a_process_that_dies_before_the_agents_own_code_is_no_loss(tmp_path, monkeypatch, lasts):
    host = f'test -e {tmp_path}/jam && {{ {"" if lasts else f"rm {tmp_path}/jam;"} exit 1; }}; exec "$@"'
    monkeypatch.setattr(course, "_HOST", ["/bin/sh", "-c", host, "sh", *course._HOST])
    options = {"limits": PATIENT, "on_progress": lambda progress: progress.done == 1 and write(tmp_path / "jam", "")}
    if lasts:
        with pytest.raises(InputError, match="no agent's process can run"):
            match(write_agent(tmp_path / "a.py"), games=2, **options)
    else:
        match(write_agent(tmp_path / "a.py"), games=2, **options)
    assert [game.faults for game in read_games("games.jsonl")] == [()] * (1 if lasts else 2)
