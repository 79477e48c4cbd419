"""Course agents written on the spot, and ways to watch a run from outside."""

import io
import subprocess
import sys
import textwrap
import time
import zipfile
from pathlib import Path

import psutil
import pytest

from colosseum_survival import Position
from colosseum_survival.arena import Game, Limits, play_game, read_games
from colosseum_survival.arena.seats import sandbox
from colosseum_survival.errors import InputError

SAMPLES = Path(__file__).parents[1] / "samples" / "agents"
START = Position.random(6, seed=1)
PATIENT = Limits.of(time=60)
"""So that nothing is late on a busy machine."""

_START_TEXT = str(START)
_AGENT = """\
import os, random, sys, time
import numpy as np
from agents.agent import Agent
from store import register_agent
{top}

@register_agent("{name}")
class StudentAgent(Agent):
    def __init__(self):
        self.autoplay = True

    def step(self, chess_board, my_pos, adv_pos, max_step):
        sides = [side for side in range(4) if not chess_board[my_pos][side]]
{step}
        return my_pos, sides[0]
"""


def _why_no_sandbox():
    try:
        return sandbox.require()
    except InputError as error:
        return str(error)


needs_sandbox = pytest.mark.skipif(bool(_why := _why_no_sandbox()), reason=f"{_why}")


def source(step="", top="", name="student_agent"):
    """An agent that runs `step`, and then stays put and walls the first of `sides`."""
    return _AGENT.format(top=textwrap.dedent(top), name=name, step=textwrap.indent(textwrap.dedent(step), " " * 8))


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_agent(path, step="", top="", name="student_agent"):
    return write(path, source(step, top, name))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def play(agent, opponent="random", limits=PATIENT, seed=1, **options):
    return play_game(agent, opponent, START, limits=limits, seed=seed, **options)


def record(a, b, winner, pair=0, leg=0, **fields):
    return Game(a, b, _START_TEXT, [], None, winner, pair=pair, leg=leg, **fields)


def games_in(path):
    """What must be the same in two runs: all but the times and the memory, in any order."""
    return sorted((g.a, g.b, g.pair, g.leg, g.start, g.moves, g.cells, g.winner) for g in read_games(path))


def start_command(*arguments, **options):
    command = [sys.executable, "-m", "colosseum_survival", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
