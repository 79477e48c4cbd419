import functools
import json
import math
import resource
from random import Random

import pytest

from colosseum_survival import Position
from colosseum_survival.agents.random_agent import RandomAgent
from colosseum_survival.arena import Limits, Sprt, append_games, entrant, read_games, run_match
from colosseum_survival.arena.check.edge_cases import lasting_move
from colosseum_survival.arena.limits import read_sizes
from tests.arena.helpers import PATIENT, SAMPLES, games_in, record, start_command, write, write_agent

RANDOMS = ("match", "random", "random", "--jobs", 1, "--time", 60)


def careful(position):
    """Takes a win when it sees one, which is enough to beat `random`."""
    wins = (
        m
        for m in position.legal_moves()
        if (end := position.play_unchecked(m).outcome()) and end.winner == position.turn
    )
    return next(wins, None) or lasting_move(position, Random(0))


def test_pairs_share_a_start_swap_colours_and_take_the_sizes_in_turn(colosseum, tmp_path):
    answer = colosseum(*RANDOMS, "--games", 12, "--sizes", "6,9", "--out", tmp_path / "g", "--json").json
    games = list(read_games(tmp_path / "g"))
    assert [(game.pair, game.leg, game.size) for game in games[:5]] == [
        (0, 0, 6),
        (0, 1, 6),
        (1, 0, 9),
        (1, 1, 9),
        (2, 0, 6),
    ]
    for one, two in zip(games[::2], games[1::2], strict=True):
        assert (one.a, one.b, one.start) == (two.b, two.a, two.start) == ("random", "random#2", one.start)
    assert len({game.start for game in games}) == 6
    points = [game.points("ab"[game.leg]) for game in games]
    assert [answer[key] for key in ("wins", "ties", "losses")] == [points.count(p) for p in (1, 0.5, 0)]
    totals = [one + two for one, two in zip(points[::2], points[1::2], strict=True)]
    assert answer["pairs"] == [totals.count(halves / 2) for halves in range(5)]
    assert answer.items() <= colosseum("report", tmp_path / "g", "--json").json.items()


def test_the_same_seed_gives_the_same_games_whatever_the_jobs(tmp_path):
    agent = write_agent(tmp_path / "mine.py", "random.shuffle(sides)")
    for jobs in (1, 3):
        run_match(
            agent, lambda seed: RandomAgent(seed), games=4, seed=5, jobs=jobs, limits=PATIENT, out=tmp_path / f"{jobs}"
        )
    assert games_in(tmp_path / "1") == games_in(tmp_path / "3")


def test_a_match_goes_on_with_the_stored_seed_and_may_grow(colosseum, tmp_path):
    whole, part = tmp_path / "whole", tmp_path / "part"
    colosseum(*RANDOMS, "--games", 10, "--out", whole)
    lines = whole.read_text().splitlines(keepends=True)
    part.write_text(lines[3] + lines[0] + lines[5][:100])
    run = colosseum(*RANDOMS, "--games", 10, "--out", part, "--json")
    assert "already holds 2 of the games" in run.err
    assert part.read_text().startswith(lines[3] + lines[0])
    assert games_in(part) == games_in(whole)
    assert colosseum(*RANDOMS, "--games", 14, "--out", part, "--json").json["games"] == 14
    assert games_in(part) == sorted(games_in(whole) + [game for game in games_in(part) if game[2] > 4])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("--seed", 2), "--seed 1, not 2"),
        (("--sizes", "6-8"), "--sizes 6,7,8,9,10,11,12, not 6,7,8"),
        (("--rules", 2023), "--rules 2022, not 2023"),
        (("--time", 1), "--time 60, not 1"),
        (("--first-time", 1), "--first-time 60, not 1"),
        (("--memory", 100), "--memory 500, not 100"),
        (("--on-fault", "forfeit"), "--on-fault random, not forfeit"),
    ],
)
def test_other_conditions_are_refused_and_the_file_is_left_whole(colosseum, tmp_path, change, message):
    out = tmp_path / "games.jsonl"
    colosseum(*RANDOMS, "--games", 2, "--seed", 1, "--out", out)
    before = write(out, out.read_text() + '{"format":1,"pa').read_text()
    run = colosseum(*RANDOMS, "--out", out, *change)
    assert (run.status, out.read_text()) == (2, before)
    assert message in run.err


def test_other_agents_are_refused(colosseum, tmp_path):
    agent, options = write_agent(tmp_path / "mine.py"), ("--games", 2, "--jobs", 1, "--out", tmp_path / "games")
    assert colosseum("match", agent, "random", *options).status == 0
    assert "names mine first" in colosseum("match", "random", agent, *options).err
    assert "games of mine, who is not among" in colosseum("match", "random", "random", *options).err
    assert "holds a match, not a tournament" in colosseum("tournament", agent, "random", *options).err
    write_agent(agent, "sides.reverse()")
    assert "mine.py has been edited" in colosseum("match", agent, "random", *options).err


def test_a_full_disk_loses_nothing(colosseum, tmp_path):
    options = (*RANDOMS, "--games", 20, "--seed", 1, "--out")
    small_files = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (5000, 5000))
    with start_command(*options, tmp_path / "games", preexec_fn=small_files) as run:
        err = run.communicate()[1]
    assert run.returncode == 2
    assert "The games in it are safe" in err
    assert (tmp_path / "games").read_text().endswith("}\n")
    colosseum(*options, tmp_path / "games")
    colosseum(*options, tmp_path / "alone")
    assert games_in(tmp_path / "games") == games_in(tmp_path / "alone")


def test_the_sequential_test_stops_at_the_same_pair_whatever_the_jobs(tmp_path):
    match = functools.partial(
        run_match, careful, "random", games=1000, sizes=4, seed=1, limits=PATIENT, sprt=Sprt(0, 100)
    )
    results = [match(jobs=jobs, out=tmp_path / name) for jobs, name in ((1, "one"), (3, "three"), (1, "one"))]
    assert results[0].score == results[1].score == results[2].score
    assert 10 < results[0].score.games == 2 * sum(results[0].pairs) < 100
    assert results[0].to_json()["sprt"]["decision"] == "H1"
    assert results[0].stronger == "careful"
    assert games_in(tmp_path / "one") == games_in(tmp_path / "three")


@pytest.mark.parametrize(
    "agent", [RandomAgent, RandomAgent(1), lambda: RandomAgent(1), functools.partial(RandomAgent), careful]
)
def test_any_python_agent_can_enter(agent):
    result = run_match(entrant(agent, "mine"), "random", games=2, sizes=4, limits=PATIENT)
    assert (result.first, result.score.games, result.tally.agents["mine"].faults) == ("mine", 2, {})


def test_a_worker_that_dies_has_its_game_played_again(tmp_path):
    def dies_once(seed):
        import os

        if seed and not (tmp_path / "died").exists():  # the trial load, in this process, has seed 0
            (tmp_path / "died").touch()
            os._exit(1)
        return RandomAgent(seed)

    for jobs in (2, 1):
        run_match(dies_once, "random", games=6, seed=1, jobs=jobs, limits=PATIENT, out=tmp_path / f"{jobs}")
        assert (tmp_path / "died").exists()
    assert games_in(tmp_path / "2") == games_in(tmp_path / "1")


def test_the_verdict_of_a_sweep_speaks_for_the_first_named(colosseum, tmp_path):
    games = [game for pair in range(20) for game in (record("y", "x", "b", pair, 1), record("x", "y", "a", pair))]
    append_games(tmp_path / "games", games)
    answer, text = (colosseum("report", tmp_path / "games", *flags) for flags in (["--json"], []))
    assert (answer.json["wins"], answer.json["pairs"], answer.json["high"]) == (40, [0, 0, 0, 0, 20], None)
    assert all(math.isfinite(answer.json[key]) for key in ("elo", "margin", "los"))
    assert text.out.startswith("x is stronger than y.\nx won 40, tied 0 and lost 0 of 40 games")
    assert "Elo at least +287" in text.out


def test_a_report_copes_with_single_games_and_with_one_name_on_both_sides(colosseum, tmp_path):
    append_games(tmp_path / "single", [record("x", "y", "a", pair) for pair in range(3)])
    append_games(tmp_path / "self", [record("x", "x", "a", 0, 0), record("x", "x", "b", 0, 1)])
    single, mirror = (colosseum("report", tmp_path / name, "--json").json for name in ("single", "self"))
    assert (single["wins"], single["pairs"], single["elo"] > 0) == (3, [0] * 5, True)
    assert (mirror["b"], mirror["wins"], mirror["pairs"]) == ("x#2", 2, [0, 0, 0, 0, 1])


def test_faults_times_and_memory_go_to_the_right_agent(colosseum, tmp_path):
    options = ("--games", 2, "--jobs", 1, "--time", 60, "--out", tmp_path / "g")
    run = colosseum("match", "random", SAMPLES / "bad_raises.py", *options)
    assert "IndexError" in run.out
    ours, theirs = colosseum("report", tmp_path / "g", "--json").json["agents"]
    games = [json.loads(line) for line in (tmp_path / "g").read_text().splitlines()]
    assert (ours["faults"], theirs["faults"]) == ({}, {"crash": sum(len(game["faults"]) for game in games)})
    assert theirs["longest_move"] == max(games[0]["times"][1::2] + games[1]["times"][::2])
    assert theirs["peak_memory"] == max(games[0]["memory"][1], games[1]["memory"][0]) > 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("randon", "random"), "did you mean random?"),
        (("random:depth=2", "random"), "no option 'depth'"),
        (("missing.py", "random"), "no such file"),
        (("", "random"), "empty"),
        (("human", "random"), "colosseum play"),
        (("random", SAMPLES / "bad_syntax_error.py"), "SyntaxError"),
        (("random", "random", "--games", 7), "must be even"),
        (("random", "random", "--games", 0), "--games"),
        (("random", "random", "--jobs", 0), "--jobs"),
        (("random", "random", "--sizes", "6-13"), "4 to 12"),
        (("random", "random", "--sizes", "8-6"), "backwards"),
        (("random", "random", "--sizes", "big"), "--sizes"),
        (("random", "random", "--time", "nan"), "--time"),
        (("random", "random", "--rules", 2021), "2022 or 2023"),
        (("random", "random", "--on-fault", "pardon"), "random or forfeit"),
    ],
)
def test_bad_input_is_refused_before_any_game(colosseum, tmp_path, arguments, message):
    run = colosseum("match", *arguments, "--out", tmp_path / "games.jsonl", "--json")
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in run.err


def test_the_years_limits_and_starts(tmp_path):
    assert (Limits.of(2022).seconds(1), Limits.of(2022).seconds(2), Limits.of(2023).seconds(0)) == (30, 2, 2)
    assert (Limits.of(time=0.5).first_time, Limits.of(time=0.5, first_time=3).first_time) == (0.5, 3)
    run_match("random", "random", games=2, sizes=12, limits=Limits.of(2023), out=tmp_path / "games")
    board = Position.parse(next(read_games(tmp_path / "games")).start).board
    assert board.open_right.bit_count() + board.open_down.bit_count() == 2 * 12 * 11 - 2 * 5


@pytest.mark.parametrize("text", ["6-8", "6,7,8", " 6 – 8 ", "6, 7-8", "6 7 8", "6..8"])
def test_sizes_are_read_as_people_type_them(text):
    assert read_sizes(text) == (6, 7, 8)
