import io

import pytest

from colosseum_survival.arena import append_games
from colosseum_survival.studies.puzzles import attempt, shipped_puzzles, solution
from tests.cli.test_play import AGENT
from tests.studies.review.games import record, trap


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_json_lists_the_set_or_an_even_sample(colosseum):
    assert colosseum("puzzles", "--json").json["puzzles"] == [puzzle.to_json() for puzzle in shipped_puzzles()]
    sample = colosseum("puzzles", "--count", 5, "--sizes", 7, "--json").json["puzzles"]
    assert [(puzzle["length"], puzzle["position"].count("/")) for puzzle in sample] == [(n, 6) for n in range(1, 6)]


def test_a_wrong_move_is_refuted_and_leaving_says_how_to_go_on(colosseum, typing):
    first, second = shipped_puzzles()[:2]
    wrong = next(move for move in first.position.legal_moves() if move not in first.solutions)
    typing("line", "nonsense", wrong, "line", "n", "hint", first.solutions[0], second.solutions[0], "skip", "quit")
    out = colosseum("puzzles").out
    for part in ("There is a line after", "is not a move", "No. ", f"plays {wrong}", "Look for a wall", "Solved."):
        assert part in out
    assert out.splitlines()[-2:] == [
        "You solved 1 of 3 puzzles at the first try, without help.",
        "To go on, give the same command with --start 4.",
    ]


def test_the_engine_defends(colosseum, typing):
    number, puzzle = next((n, puzzle) for n, puzzle in enumerate(shipped_puzzles(), 1) if puzzle.length == 2)
    reply = attempt(puzzle.position, puzzle.solutions[0]).reply
    after = puzzle.position.play(puzzle.solutions[0]).play(reply)
    typing("solution", puzzle.solutions[0], *([] if after.is_over() else [solution(after).move]))
    out = colosseum("puzzles", "--start", number).out
    assert all(part in out for part in ("win in 2 moves", f"The engine answers {reply}.", "Solved.", "0 of 1"))


def test_puzzles_from_records(colosseum, tmp_path):
    start, moves = trap(1, from_won=True)
    append_games(path := tmp_path / "games.jsonl", [record(start, moves)])
    found = {puzzle["position"]: puzzle for puzzle in colosseum("puzzles", path, "--json").json["puzzles"]}
    assert (found[str(start)]["game"], found[str(start)]["played"]) == (1, str(moves[0]))
    assert colosseum("puzzles", path, "--sizes", 9, "--json").json == {"puzzles": []}
    assert "has no puzzle" in colosseum("puzzles", path, "--sizes", 9).err


def test_an_agents_faults_solve_nothing_and_are_shown(colosseum, tmp_path):
    (path := tmp_path / "mine.py").write_text(AGENT.format("raise ValueError('\\x1b[2J')"))
    out = colosseum("puzzles", "--agent", path, "--count", 2).out
    assert out.startswith("mine solved 0 of 2 puzzles.")
    assert "2 faults, the first of them: crash" in out
    assert "\x1b" not in out


def test_an_agents_shares(colosseum):
    answer = colosseum("puzzles", "--agent", "engine:depth=1", "--count", 5, "--time", 60, "--json").json
    assert list(answer["lengths"]) == ["1", "2", "3", "4", "5"]
    assert answer["lengths"]["1"]["share"] == 1
    assert answer["solved"] == sum(puzzle["answer"] in puzzle["solutions"] for puzzle in answer["puzzles"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--start", 999], "--start is 999"),
        (["--sizes", 12], "--make makes others"),
        (["games.jsonl", "--make"], "not both"),
        (["missing.jsonl"], "missing.jsonl"),
        (["--agent", "human"], "a person"),
    ],
)
def test_bad_options(colosseum, arguments, cause):
    run = colosseum("puzzles", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
