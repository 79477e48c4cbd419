"""The figures that agents give of their searches, from the printed line to the report."""

import csv
import json
import sys
from statistics import mean

import numpy as np
import pytest

from colosseum_survival.arena import Game, Limits, RecordError, read_games, run_match
from colosseum_survival.arena.seats.info import read_info
from colosseum_survival.arena.stats.search import PHASES, phase_of
from tests.arena.helpers import PATIENT, SAMPLES, play, write, write_agent

USUAL = {"depth": 4, "nodes": 1200}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("info depth 4 nodes 1200", USUAL),
        ("Info: Depth=4, nodes: 1,200\r", USUAL),
        ("info depth 4.0 nodes 1.2e3 move 3,4,u", USUAL),
        ("info depth 3 nodes 1_200\ninfo depth 4\ninfo depth 5 currmove 1,1,u\ninfo multipv 2 depth 9", USUAL),
        ("info depth 4 score cp -35 nodes 1200 pv 3,4,u 2 2\ninfo string depth 7", USUAL | {"score": -35}),
        ("info time 0.5s tt_hits 35% nodes/s 9 share .25", {"time": 0.5, "tt_hits": 35, "nodes/s": 9, "share": 0.25}),
        ("info score inf value nan big 1e999 nodes 12k rate 3,5 depth 2/5 cell (3, 4)", {}),
    ],
)
def test_a_line_is_read_as_engines_and_people_write_it(text, expected):
    assert read_info(text.split("\n")) == expected


def printing(position):
    print("thinking\ninfo depth", 4, "nodes", 1200)
    return position.legal_moves()[0]


class Telling:
    def choose(self, position, seconds):
        self.info = {"depth": np.int8(4), "nodes": 1200.0, "line": "3,4,u", "score": -np.inf}
        return position.legal_moves()[0]


ENGINE = """
import sys
from colosseum_survival import Position
for word, *rest in map(str.split, sys.stdin):
    if word == "position":
        move = Position.parse(rest[1]).legal_moves()[0]
    print({"ugi": "ugiok", "isready": "readyok"}.get(word, ""))
    if word == "go":
        print(f"info depth 4 nodes 1200 pv {move}\\nbestmove {move}\\ninfo late 1")
"""
KINDS = {
    "course": lambda path: write_agent(
        path, "print('no info x 1\\n' * 9999, 'info depth 4 nodes 1200', end='')", "print('info y 1')"
    ),
    "ugi": lambda path: f'ugi:cmd="{sys.executable}" {write(path, ENGINE)}',
    "printing": lambda path: printing,
    "attribute": lambda path: Telling,
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_agent_has_its_figures_kept_by_move(tmp_path, kind):
    game = play(KINDS[kind](tmp_path / "mine.py"))
    assert Game.from_json(json.loads(game.to_line())) == game
    assert [game.info_at(ply) for ply in range(len(game.moves))] == [
        {} if ply % 2 else USUAL | {"branching": len(position.legal_moves())}
        for ply, position in enumerate(game.positions()[:-1])
    ]


def test_a_late_move_keeps_its_figures_and_endless_names_cost_the_other_side_nothing():
    def chatty(position):
        print("info", *(f"n{n}_{len(position.legal_moves())} 1" for n in range(99)))

    game = play(chatty, printing, Limits.of(time=1e-9))
    assert len(game.info) < 20
    assert game.info_at(1).items() > USUAL.items()


@pytest.mark.parametrize("info", [{"depth": [1]}, {"depth": 4}, [], {"depth": [float("nan")] * 3}, {"d": ["4"] * 3}])
def test_figures_that_fit_no_move_are_refused(info):
    stored = json.loads((SAMPLES.parent / "match-format-1.jsonl").read_text().splitlines()[0])
    with pytest.raises(RecordError, match='"info"'):
        Game.from_json(stored | {"info": info})


class Lasting:
    """Plays to the last phase, and tells a depth that depends on the position."""

    def choose(self, position, seconds):
        moves = position.legal_moves()
        self.info = {"depth": len(moves) % 3, "nodes": 64, "=cuts": 7}
        return max(moves, key=lambda move: position.play_unchecked(move).reach().bit_count())


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    out = tmp_path_factory.mktemp("games") / "games.jsonl"
    run_match(Lasting, Lasting, games=4, sizes="4,5", seed=1, limits=PATIENT, out=out)
    return out


def test_the_report_gives_them_by_size_and_phase(colosseum, games, tmp_path):
    run = colosseum("report", games, "--json", "--search", tmp_path / "search.csv")
    rows = list(csv.DictReader((tmp_path / "search.csv").read_text().splitlines()))
    turns = [p for g in read_games(games) for p in g.positions()[:-1] if g.name(p.turn) == "Lasting" and p.size == 5]
    agent = run.json["agents"][0]
    for phase in ("all", *PHASES):
        widths = [len(position.legal_moves()) for position in turns if phase in ("all", phase_of(position))]
        found = agent["search"]["5"] if phase == "all" else agent["search_by_phase"]["5"][phase]
        depths = [width % 3 for width in widths]
        expected = {"branching": widths, "depth": depths, "effective_branching": [64 ** (1 / d) for d in depths if d]}
        for name, numbers in filter(lambda item: item[1], expected.items()):
            figures = {"mean": mean(numbers), "min": min(numbers), "max": max(numbers), "moves": len(numbers)}
            [row] = [row for row in rows if list(row.values())[:4] == ["Lasting", "5", phase, name]]
            assert found[name] == pytest.approx(figures) == {key: float(row[key]) for key in figures}
    assert "'=cuts" in {row["name"] for row in rows}
    text = colosseum("report", games).out
    assert all(words in text for words in ("Search of Lasting#2", "Effective branching", "Middle game", "=cuts"))


def test_the_plots_can_go_into_a_report(colosseum, games, tmp_path):
    files = {"a.svg": b"Legal moves", "a.png": b"\x89PNG", "a.pdf": b"%PDF"}
    flags = [word for name in files for word in ("--search", tmp_path / name)]
    assert colosseum("report", games, *flags, "--figure", "Branching").status == 0
    assert all(mark in (tmp_path / name).read_bytes() for name, mark in files.items())
    assert "choose from depth, nodes" in colosseum("report", games, *flags, "--figure", "width").err
    old = SAMPLES.parent / "match-format-1.jsonl"
    assert "info depth 4 nodes 1200" in colosseum("report", old, *flags).err
    assert colosseum("report", old, "--json").json["agents"][0]["search"] == {}


def test_an_unfinished_depth_does_not_raise_the_effective_branching(tmp_path, colosseum):
    agent = write_agent(tmp_path / "deep.py", "print('info depth 2 nodes 90000 finished_nodes 400')")
    colosseum("match", agent, "random", "--games", 2, "--sizes", 4, "--jobs", 1, "--out", out := tmp_path / "g.jsonl")
    figures = next(agent for agent in colosseum("report", out, "--json").json["agents"] if agent["name"] == "deep")
    assert figures["search"]["4"]["effective_branching"]["mean"] == pytest.approx(20)
