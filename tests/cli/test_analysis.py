"""The commands that ask the engine: best, solve, perft and bench."""

import csv
import json
import re

import pytest

from colosseum_survival import Engine, Position

START = str(Position.random(8, seed=1))
TIED = "d.../..r./r..d/....:1,0:2,3:a"
OVER = "x.../..../..../....:0,0:3,3:b"


def test_best_gives_the_engines_result(colosseum):
    answer = colosseum("best", START, "--nodes", 3000, "--json").json
    expected = Engine().search(Position.parse(START), nodes=3000).to_json()
    assert {key: answer[key] for key in expected} == expected | {"seconds": answer["seconds"]}


def test_best_lists_the_top_moves(colosseum):
    lines = colosseum("best", START, "--depth", 3, "--top", 4, "--json").json["lines"]
    assert len({line["move"] for line in lines}) == 4
    shown = colosseum("best", START, "--depth", 3, "--top", 4).out.splitlines()
    assert [row.split() for row in shown[1:-1]] == [[f"{line['points']:.0%}", *line["line"]] for line in lines]


def test_ctrl_c_in_best_gives_the_last_whole_depth(colosseum, monkeypatch):
    expected = colosseum("best", START, "--depth", 3, "--top", 2, "--json").json["lines"]
    analyse = Engine.analyse

    def interrupted(*arguments, **options):
        analyse(*arguments, **options | {"depth": 3})
        raise KeyboardInterrupt

    monkeypatch.setattr(Engine, "analyse", interrupted)
    run = colosseum("best", START, "--time", 1000, "--top", 2)
    assert run.status == 130
    assert [row.split()[1:] for row in run.out.splitlines()[1:-1]] == [line["line"] for line in expected]


def test_solve_proves_or_says_that_time_ran_out(colosseum):
    assert colosseum("solve", TIED, "--json").json["proven"] == "tie"
    assert colosseum("solve", TIED).out.startswith("Proven: A ties by playing ")
    assert "time ran out" in colosseum("solve", START, "--time", 0.01).out


def test_perft(colosseum):
    assert colosseum("perft", "...../...../.rr../...../.....:2,4:2,0:a", 3, "--json").json["nodes"] == 52260
    assert colosseum("perft", OVER, 1).out == "0\n"


def test_the_bench_count_repeats_and_follows_the_search(colosseum):
    counts = [colosseum("bench", "--depth", depth, "--json").json["nodes"] for depth in (3, 3, 4)]
    assert counts[0] == counts[1] < counts[2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["best", OVER], "game is over"),
        (["solve", OVER], "game is over"),
        (["best", START, "--time", "-1"], "time"),
        (["best", START, "--threads", "0"], "threads"),
        (["best", "nonsense"], "4 fields"),
        (["perft", START, "999"], "depth"),
    ],
)
def test_bad_input_is_explained(colosseum, arguments, words):
    run = colosseum(*arguments)
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def test_best_scores_the_users_own_ideas_in_expected_points(colosseum):
    start = Position.random(7, seed=1)
    best = colosseum("best", start, "--nodes", 2000, "--json").json
    idea = next(str(move) for move in start.legal_moves() if str(move) not in best["visits"])
    lines = colosseum("best", start, idea, best["move"], "--nodes", 2000, "--json").json["lines"]
    assert sorted(line["move"] for line in lines) == sorted([best["move"], idea])
    assert lines[0]["points"] >= lines[1]["points"]
    points = next(line["points"] for line in lines if line["move"] == idea)
    assert re.search(rf"{points:.0%}  {idea} .*\(yours\)", colosseum("best", start, idea, "--nodes", 2000).out)
    assert "the border" in colosseum("best", ".r../..d./..r./....:0,0:3,3:a", "0,0,u").err


@pytest.mark.parametrize("options", [["--threads", 2], ["--time", 60], ["--top", 2]])
def test_best_on_a_file_gives_each_positions_own_result(colosseum, tmp_path, options):
    starts = [str(Position.random(size, seed=1)) for size in (6, 9, 5)]
    (path := tmp_path / "positions.txt").write_text("\n".join(starts))
    options = ["--nodes", 500, *options]
    alone = [colosseum("best", start, *options, "--threads", 1, "--json").json for start in starts]
    rows = [json.loads(line) for line in colosseum("best", path, *options).out.splitlines()]
    assert [(row["position"], row["line"]) for row in rows] == [
        (s, a["line"]) for s, a in zip(starts, alone, strict=True)
    ]
    assert colosseum("best", path, *options, "--out", tmp_path / "best.csv").out == ""
    table = list(csv.DictReader((tmp_path / "best.csv").read_text().splitlines()))
    expected = [(line["move"], line["points"]) for answer in alone for line in answer["lines"]]
    assert [(row["move"], float(row["points"])) for row in table] == expected
    assert len(colosseum("best", path, *options, "--json").json["results"]) == 3


def test_best_names_a_missing_file_and_a_bad_line(colosseum, tmp_path):
    assert "can't read" in colosseum("best", tmp_path / "absent.txt").err
    (path := tmp_path / "positions.txt").write_text(f"{Position.random(6, 1)}\n.r../....:0,0:3,3:a")
    assert "line 2" in colosseum("best", path).err


@pytest.mark.parametrize(
    ("arguments", "threads", "table_mb"),
    [
        (["best", START, "--time", 0.01], 3, 96),
        (["best", START, "--time", 0.01, "--threads", 1], 1, 32),
        (["best", START, "--nodes", 100], 1, 32),
        (["best", START, "--depth", 1, "--time", 1, "--table-mb", 2], 1, 2),
        (["best", "FILE", "--nodes", 100], 3, 32),
        (["best", "FILE", "--nodes", 100, "--top", 2], 1, 32),
        (["solve", TIED], 3, 128),
    ],
)
def test_the_free_cores_are_used_unless_that_would_vary_a_repeatable_answer(
    colosseum, tmp_path, engines_made, arguments, threads, table_mb
):
    (path := tmp_path / "positions.txt").write_text(START)
    colosseum(*(path if argument == "FILE" else argument for argument in arguments))
    assert engines_made == [(threads, table_mb)]
