"""The engine's side of UGI, and the yardstick's."""

import inspect
import queue
import shutil
import subprocess
import threading
from pathlib import Path
from random import Random

import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.rules import random_walk
from colosseum_survival.ugi import OPTIONS, START, Search, Session

SMALL = Position.random(6, seed=1)
WIN_IN_ONE = "d.../..../..../....:1,1:0,0:a"


def answers(*commands):
    lines = []
    Session(lines.append).run(commands)
    return lines


@pytest.fixture
def talk():
    """`talk(command, word)` sends to a running session, and gives the lines up to one that begins with the word."""
    commands, lines = queue.SimpleQueue(), queue.SimpleQueue()
    session = Session(lines.put)
    (thread := threading.Thread(target=session.run, args=(iter(commands.get, None),))).start()

    def say(command, word=None):
        commands.put(command)
        heard = []
        while word and not (heard and heard[-1].startswith(word)):
            heard.append(lines.get(timeout=120))
        return heard

    yield say
    commands.put("quit")
    thread.join()


def test_the_options_are_the_engines_own():
    parameters = inspect.signature(Engine).parameters
    lines = answers("ugi")
    assert (lines[-1], sum(line.startswith("option name") for line in lines)) == ("ugiok", len(OPTIONS))
    for name, option in OPTIONS.items():
        assert option.read(name, str(option.default)) == parameters[option.keyword].default


@pytest.mark.parametrize(("go", "limit"), [("nodes 3000", {"nodes": 3000}), ("depth 3", {"depth": 3})])
def test_it_plays_as_the_engine_does(go, limit):
    search = f"position fen {SMALL}", f"go {go}"
    lines = answers("setoption name Evaluation value Territory", *search, "uginewgame", *search)
    result = Engine("territory").search(SMALL, **limit)
    assert [line for line in lines if not line.startswith("info depth")] == [f"bestmove {result.move}"] * 2
    assert f"depth {result.depth} score cp {round(100 * result.score)} " in lines[-2]
    assert f" nodes {result.nodes} " in lines[-2]


@pytest.mark.parametrize("go", ["movetime 5", "movetime 0", "p1time 50 p2time 50 p1inc 0 p2inc 0", "p1time -3"])
def test_a_clock_ends_the_search(go):
    START.play(answers("position startpos", f"go {go}")[-1].removeprefix("bestmove "))


def test_a_move_takes_a_share_of_the_movers_own_clock():
    def seconds(position, text):
        return Search.parse(position, text).seconds

    assert 0.5 < seconds(START, "p1time 60000 p2time 10") < 10
    assert seconds(START.play("1,2,u"), "p1time 60000 p2time 100 p2inc 5000") < 0.1
    assert seconds(START, "p1time 60000 movestogo 2") == pytest.approx(30, abs=0.1)


def test_a_proof_is_a_mate_score():
    assert " score mate 1 " in answers(f"position fen {WIN_IN_ONE}", "go depth 3")[-2]


@pytest.mark.parametrize("position", ["startpos", f"fen {WIN_IN_ONE}"])
def test_an_infinite_search_answers_isready_and_holds_its_move_until_stop(talk, position):
    talk(f"position {position}")
    heard = talk("go infinite", "info") + talk("isready", "readyok") + talk("query p1turn", "response")
    assert not any(line.startswith("bestmove") for line in heard)
    talk("stop", "bestmove")


@pytest.mark.parametrize("commands", [["go infinite"], ["go depth 60", "quit"], ["go nodes 10000000000", "stop"]])
def test_a_long_search_still_gives_a_move_when_it_is_ended(commands):
    assert answers(*commands)[-1].startswith("bestmove")


@pytest.mark.parametrize(
    "line",
    [
        "fly",
        "go depth",
        "go depth 0",
        "go nodes 1e3",
        "go sideways",
        "go p2time 100",
        "query",
        "query weather",
        "setoption hash 3",
        "setoption name colour value red",
        "setoption name hash value 0",
        "setoption name reductions value perhaps",
        "setoption name weights value /no/such/file\x1b",
    ],
)
def test_a_bad_line_gets_a_message_and_changes_nothing(line):
    setup = "setoption name hash value 1", f"position fen {SMALL}"
    error, *lines = answers(*setup, line, "go depth 2")
    assert error.startswith("info string error: ")
    assert error.isprintable()
    assert lines[-1] == answers(*setup, "go depth 2")[-1]


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("position", "none"),
        ("position fen nonsense", "none"),
        ("position startpos 1,2,u", "none"),
        ("position startpos moves 0,0,u", "p2win"),
        ("position startpos moves 1,2,u 0,0,u", "p1win"),
    ],
)
def test_a_refused_position_ends_the_game_and_an_illegal_move_loses_it(line, result):
    first, second = f"position fen {SMALL}", ["position startpos", "query gameover"]
    error, *lines = answers(first, line, "query gameover", "query result", "go depth 1", *second)
    assert error.startswith("info string error: ")
    refusal = "info string error: the last position was refused"
    assert lines == ["response true", f"response {result}", refusal, "bestmove none", "response false"]


def test_movetime_keeps_a_margin():
    assert [Search.parse(START, f"movetime {ms}").seconds for ms in (20, 1000)] == pytest.approx([0.018, 0.99])


def test_nothing_is_loaded_before_isready(monkeypatch):
    made = []
    monkeypatch.setattr("colosseum_survival.ugi._new_engine", lambda settings: made.append(settings) or "an engine")
    options = "ugi", "setoption name hash value 2", "setoption name threads value 2"
    assert (answers(*options)[-1], made) == ("ugiok", [])
    assert (answers(*options, "isready")[-1], made[-1]) == ("readyok", {"table_mb": 2, "threads": 2})


def test_a_finished_game_is_not_searched():
    assert "the game is over" in "".join(answers(f"position fen {WIN_IN_ONE} moves 0,1,l", "go depth 1"))


def test_lines_are_read_as_people_type_them():
    assert answers("\ufeff POSITION\tStartPos  MOVES 1,2,U \r\n", "\r\n", "Query  P1turn\r\n") == ["response false"]


@pytest.fixture(scope="module")
def yardstick(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    source = Path(__file__).parents[1] / "benchmarks" / "yardstick" / "yardstick.c"
    subprocess.run(["cc", "-w", "-pthread", "-o", program, source], check=True)
    return lambda *commands: subprocess.check_output(program, input="\n".join(commands), text=True).splitlines()


@pytest.mark.parametrize("speaker", ["engine", "yardstick"])
def test_queries_agree_with_the_rules(speaker, request):
    commands, expected = ["position fen .r../.r../.r../....:3,1:0,3:a moves 3,1,r", "query result"], ["draw"]
    for seed in range(40):
        start = position = Position.random(4 + seed % 3, seed)
        moves, rng = [], Random(seed)
        while not position.is_over():
            moves.append(str(random_walk(position, rng)))
            position = position.play(moves[-1])
            commands += [f"position fen {start} moves {' '.join(moves)}", "query p1turn", "query gameover"]
            commands.append("query result")
            outcome = position.outcome()
            result = {"a": "p1win", "b": "p2win", None: "draw"}[outcome.winner] if outcome else "none"
            expected += [str(position.turn == "a").lower(), str(bool(outcome)).lower(), result]
    ask = answers if speaker == "engine" else request.getfixturevalue("yardstick")
    assert ask(*commands) == [f"response {answer}" for answer in expected]
    assert {"p1win", "p2win"} <= set(expected)


def test_the_yardstick_keeps_its_table_from_move_to_move(yardstick):
    def nodes(*commands):
        return int(yardstick(*commands, f"position fen {later}", "go depth 4")[-2].split()[-1])

    first = f"position fen {SMALL}", "go depth 6"
    later = SMALL.play(yardstick(*first)[-1].split()[1])
    assert nodes(*first) < nodes() == nodes(*first, "uginewgame")
