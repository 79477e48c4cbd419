"""UGI engines under the referee: mock engines that misbehave in each way, and ours."""

import os
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from colosseum_survival.arena import Limits, check_agent, entrant, read_games, run_match, run_tournament
from colosseum_survival.errors import InputError
from tests.arena.helpers import (
    PATIENT,
    START,
    games_in,
    is_gone,
    lines_in,
    needs_sandbox,
    play,
    start_command,
    wait_until,
    write,
)

_ENGINE = """\
import os, subprocess, sys, time
from colosseum_survival.rules import Position
moves = 0
{top}
for line in sys.stdin:
    if log := os.environ.get("MOCK_LOG"):
        print(os.getpid(), line, end="", file=open(log, "a"))
    command, *words = line.split()
    if command == "ugi":
        print("option name Move Overhead type spin default 1 min 0 max 9")
        print("option name Ponder type check default false")
        print("option name Style type combo default Calm var Calm var Very Bold")
        print("option name Book type string default <empty>\\r\\nugiok\\r")
    elif command == "isready":
        print("readyok")
    elif command == "position":
        move = Position.parse(words[1]).legal_moves()[0]
    elif command == "quit":
        break
    elif command == "go":
        moves += 1
{go}
        print("bestmove", move)
"""
HASTY = Limits.of(time=0.2, grace=0.3)


@pytest.fixture
def mock(tmp_path):
    """An engine that runs `go`, and then plays its first legal move."""

    def make(go="", top="", options="", file="mock.py"):
        path = write(tmp_path / file, _ENGINE.format(top=top, go=textwrap.indent(textwrap.dedent(go), " " * 8)))
        return f'ugi:cmd="{sys.executable}" "{path}",{options}'

    return make


@pytest.fixture
def heard(tmp_path, monkeypatch):
    """Each line that a mock was sent, with its process's id."""
    monkeypatch.setenv("MOCK_LOG", str(log := tmp_path / "log"))
    return lambda: [line.split(" ", 1) for line in log.read_text().splitlines()]


@pytest.mark.parametrize(
    "go",
    [
        "",
        "print('info string bestmove soon\\n' * 20_000)",
        "print('x' * 1_000_000); sys.stderr.write('y' * 1_000_000)",
        "sys.stdout.buffer.write(b'\\xff\\xfe\\x00\\n \\n')",
        "print('bestmove', move, 'ponder 0,0,u'); continue",
        "print('bestmove', move); move = '0,0,u'",
    ],
    ids=["plain", "flood", "long lines", "binary", "ponder", "a second bestmove"],
)
def test_harmless_habits_are_no_fault(mock, go):
    game = play(mock(go))
    assert (game.a, game.faults) == ("mock", ())
    assert game.positions()[-1].is_over()


@pytest.mark.parametrize(
    ("go", "limits", "kind", "detail"),
    [
        ("move = 'banana'", PATIENT, "illegal", "it answered 'bestmove banana'"),
        ("move = ''", PATIENT, "illegal", "it answered 'bestmove'"),
        ("move = '40,40,u'", PATIENT, "illegal", "off the 6x6 board"),
        ("sys.exit(3)", PATIENT, "crash", "exited with status 3"),
        ("raise KeyError('oops')", PATIENT, "crash", "KeyError: 'oops'"),
        ("time.sleep(0.1)", Limits.of(time=0.05, grace=60), "late", "the limit is 0.05 s"),
        ("time.sleep(600)", HASTY, "hang", "no bestmove after"),
        ("while True: print('info depth 1\\n' * 1000)", HASTY, "hang", "no bestmove after"),
        ("while True: print('x' * 10_000, end='')", HASTY, "hang", "no bestmove after"),
        ("print('best move', move); continue", HASTY, "hang", "no bestmove after"),
        ("held = b'x' * 100_000_000", Limits.of(time=60, memory=80), "memory", "the limit is 80 MB"),
    ],
)
def test_each_fault_is_named(mock, go, limits, kind, detail):
    game = play(mock(go), limits=Limits(**vars(limits) | {"on_fault": "forfeit"}))
    (fault,) = game.faults
    assert (fault.kind, fault.ply, game.winner) == (kind, 0, "b")
    assert detail in fault.detail
    assert len(fault.detail) < 4000


def test_an_engine_that_exits_gets_a_new_process(mock):
    with closing(entrant(mock("if moves == 2: sys.exit()")).seat(0, PATIENT)) as seat:
        assert [seat.ask(START, 60).fault for _ in range(4)] == [None, "crash", None, "crash"]


@pytest.mark.parametrize(
    ("top", "options", "why"),
    [
        ("sys.exit('no weights')", "", "no weights"),
        ("", "ponde=on", "no option 'ponde': did you mean ponder"),
        ("", "move overhead=10", "from 0 to 9, not '10'"),
        ("", "ponder=maybe", "true or false"),
        ("", "style=wild", "Calm or Very Bold"),
    ],
)
def test_an_engine_that_cannot_load_stops_a_match_before_it_starts(mock, top, options, why):
    with pytest.raises(InputError, match=why):
        run_match(mock(top=top, options=options), "random")


def test_a_program_that_speaks_no_ugi_does_not_load(mock):
    assert "no ugiok after 0.2 s" in entrant(mock(top="time.sleep(600)")).why_it_cannot_load(Limits(load_time=0.2))


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        ("", ["go movetime 58190"]),
        (" Time = 0.25 ", ["go movetime 250"]),
        ("nodes=7,depth=2", ["go nodes 7 depth 2"]),
        ("move  overhead=3,PONDER=on", ["setoption name Move Overhead value 3", "setoption name Ponder value true"]),
        ('style=very bold,book="A, b"', ["setoption name Style value Very Bold", "setoption name Book value A, b"]),
    ],
)
def test_options_reach_the_engine(mock, heard, options, sent):
    play(mock(options=options))
    assert set(sent) <= {line for _, line in heard()}


@pytest.mark.parametrize(
    ("spec", "why"),
    [
        ("ugi", "needs the command"),
        ("ugi:./engine", "is not NAME=VALUE"),
        ("ugi:cmd=./nothing", "no program './nothing'"),
        ('ugi:cmd="{python}', "not closed"),
        ("ugi:cmd={here}", "not executable"),
        ("ugi:cmd={python},time=0", "above 0"),
        ("ugi:cmd={python},nodes=1.5", "whole number"),
        ("ugi:cmd={python},a=1,A=2", "twice"),
        ("ugi:cmd={python},book=x\nquit", "one line"),
    ],
)
def test_a_bad_name_is_refused(spec, why):
    with pytest.raises(InputError, match=why):
        entrant(spec.format(python=sys.executable, here=__file__))


def test_no_shell_reads_the_command(mock, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mock(top="open('words', 'w').write(repr(sys.argv[1:]))", file="my engine's.py")
    assert not play(f"""ugi:cmd={sys.executable} "my engine's.py" $HOME ; touch x '1,2' a\\b *""").faults
    assert Path("words").read_text() == repr(["$HOME", ";", "touch", "x", "1,2", "a\\b", "*"])


def test_a_process_serves_a_whole_match_and_ends_with_it(mock, heard, tmp_path):
    child = f"print(subprocess.Popen(['sleep', '600'], start_new_session=True).pid, file=open('{tmp_path}/kids', 'a'))"
    result = run_match(mock(top=child), "random", games=6, sizes=5, limits=PATIENT, seed=1)
    games = [pid for pid, line in heard() if line == "uginewgame"][1:]  # the first is the trial of whether it loads
    assert (result.score.games, len(games), len(set(games))) == (6, 6, 1)
    assert all(is_gone(int(pid)) for pid in [*games, *(tmp_path / "kids").read_text().split()])


def test_nothing_outlives_a_killed_referee(mock, heard, tmp_path):
    out = tmp_path / "games.jsonl"
    with start_command("match", mock(), mock(), "--games", 10_000, "--jobs", 1, "--out", out) as run:
        wait_until(lambda: lines_in(out) >= 2)
        run.kill()
    wait_until(lambda: all(is_gone(int(pid)) for pid in {pid for pid, _ in heard()}))


def test_jobs_change_no_game_and_an_edited_engine_cannot_resume(mock, tmp_path):
    for jobs in (1, 2):
        run_tournament(
            [mock(), "random"],
            games=4,
            sizes=5,
            seed=1,
            limits=PATIENT,
            out=tmp_path / f"{jobs}",
            jobs=jobs,
            sandbox=False,
        )
    assert games_in(tmp_path / "1") == games_in(tmp_path / "2")
    with pytest.raises(InputError, match="edited"):
        run_tournament([mock("pass"), "random"], games=6, sizes=5, limits=PATIENT, out=tmp_path / "1", sandbox=False)


def test_a_gauntlet_finds_its_engine_in_the_field(mock):
    result = run_tournament(
        [mock(), "random", "random"], gauntlet=mock(), games=2, sizes=5, limits=PATIENT, sandbox=False
    )
    assert (len(result.standings), result.tally.games) == (3, 4)


def test_check_tries_an_engine(mock):
    assert [fault.kind for fault in check_agent(mock("move = 'x'"), sizes=6, limits=PATIENT).faults] == ["illegal"]


@needs_sandbox
def test_the_sandbox_shows_only_the_files_that_are_named(mock, tmp_path):
    secret, book = write(tmp_path / "secret", "x"), write(tmp_path / "book.txt", "x")
    spec = mock(f"assert os.path.exists('book.txt') and not os.path.exists('{secret}')", options=f"book={book}")
    assert not play(entrant(spec, sandbox=True)).faults
    assert play(spec).faults


@pytest.fixture
def with_a_folder(mock, tmp_path):
    """An engine whose move is picked by a helper, from a file that lies beside it."""

    def make(name, pick):
        mock("move = Position.parse(fen).legal_moves()[helper.PICK]", "import helper", file=f"{name}/engine.py")
        engine = tmp_path / name / "engine.py"
        write(engine, engine.read_text().replace("move = Position.parse(words[1]).legal_moves()[0]", "fen = words[1]"))
        write(tmp_path / name / "helper.py", "PICK = int(open('net.txt').read())")
        write(tmp_path / name / "net.txt", str(pick))
        return f'ugi:cmd="{sys.executable}" engine.py,dir={tmp_path / name},name={name}'

    return make


@pytest.mark.parametrize("sandboxed", [False, pytest.param(True, marks=needs_sandbox)])
def test_each_engine_runs_in_its_own_folder(with_a_folder, sandboxed):
    game = play(*(entrant(with_a_folder(*own), sandbox=sandboxed) for own in (("new", 0), ("old", -1))))
    assert game.played() == [p.legal_moves()[-(ply % 2)] for ply, p in enumerate(game.positions()[:-1])]
    with pytest.raises(InputError, match="dir must be a folder"):
        entrant("ugi:cmd=./engine,dir=nowhere")


@pytest.mark.parametrize(("file", "text"), [("net.txt", "-1"), ("helper.py", "PICK = -1")])
def test_an_engine_whose_other_files_have_changed_cannot_resume(with_a_folder, tmp_path, file, text):
    spec, options = with_a_folder("new", 0), {"sizes": 5, "seed": 1, "limits": PATIENT, "out": tmp_path / "games"}
    for games in (2, 4):
        run_match(spec, "random", games=games, **options)
    write(tmp_path / "new" / file, text)
    with pytest.raises(InputError, match="new has been edited"):
        run_match(spec, "random", games=6, **options)


@needs_sandbox
def test_an_engine_is_never_scored_for_what_the_sandbox_hides(mock, tmp_path):
    write(tmp_path / "book.txt", "")
    for top, why in (("os.path.exists('book.txt')", "would hide"), (f"os.stat('{tmp_path}')", "in the sandbox")):
        with pytest.raises(InputError, match=f"(?s){why}.*--no-sandbox"):
            run_tournament([mock(top=top), "random", "random"], games=2, sizes=4, limits=PATIENT)


def test_our_engine_plays_the_same_through_ugi(tmp_path):
    ours = f'ugi:cmd="{sys.executable}" -m colosseum_survival ugi,nodes=500'
    limits = Limits.of(time=60, load_time=600)
    for name, agent in (("direct", "engine:nodes=500"), ("piped", ours)):
        run_match(agent, "random", games=4, sizes=6, seed=1, limits=limits, out=tmp_path / name)
    direct, piped = ([game.moves for game in read_games(tmp_path / name)] for name in ("direct", "piped"))
    assert direct == piped
    assert not entrant(ours, sandbox=True).sandboxed
    assert "not a file of weights" in entrant(f"{ours},weights={os.devnull}").why_it_cannot_load(limits)
