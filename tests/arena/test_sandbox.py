import json
import os
import shutil
import socket
import sys

import pytest

from colosseum_survival.arena import Limits, entrant, read_games, run_match, run_tournament
from colosseum_survival.arena.events.submissions import field_of
from colosseum_survival.arena.seats import sandbox
from colosseum_survival.errors import InputError
from tests.arena.helpers import (
    PATIENT,
    SAMPLES,
    games_in,
    needs_sandbox,
    play,
    source,
    start_command,
    write,
    write_agent,
    zipped,
)


@needs_sandbox
@pytest.mark.parametrize("sandboxed", [False, True])
def test_what_an_agent_can_reach(tmp_path, monkeypatch, sandboxed):
    monkeypatch.setenv("GRADERS_NOTE", "private")
    rival, records = write_agent(tmp_path / "rival.py"), tmp_path / "games.jsonl"
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "read a rival": f"open({str(rival)!r}).read()",
            "write the records": f"open({str(records)!r}, 'a').close()",
            "reach a server": f"socket.create_connection({server.getsockname()}, 5)",
            "see the referee": f"os.stat('/proc/{os.getpid()}')",
            "read the environment": "os.environ['GRADERS_NOTE']",
            "write its own folder": "open('new', 'w')",
        }
        step = f"""
            import json, socket
            def works(code):
                try: eval(code, globals(), dict(socket=socket))
                except (OSError, KeyError): return False
                return True
            raise ValueError(json.dumps({{name: works(code) for name, code in {tries}.items()}}))
        """
        strict = Limits.of(time=60, on_fault="forfeit")
        run_match(
            write_agent(tmp_path / "nosy.py", step), "random", games=2, limits=strict, out=records, sandbox=sandboxed
        )
    found = json.loads(next(read_games(records)).faults[0].detail.rpartition("ValueError: ")[2])
    assert found == dict.fromkeys(tries, not sandboxed)


def test_naming_importing_or_linking_to_a_rival_does_not_bring_it_in(tmp_path):
    folder = tmp_path / "agents"
    write_agent(folder / "rival.py")
    write(folder / "grades.txt", "")
    reach = "import rival, own; from agents import rival; open('grades.txt'); open('../grades.txt'); open('link.txt')"
    write_agent(folder / "loose.py", top=reach)
    write_agent(folder / "nosy/student_agent.py", top=reach)
    write(folder / "nosy/own.py", "")
    (folder / "nosy/link.txt").symlink_to(folder / "rival.py")
    (folder / "copycat").mkdir()
    (folder / "copycat/student_agent.py").symlink_to(folder / "rival.py")
    field = {player.name: player for player in field_of([folder], sandbox=True, private=[folder]).entrants}
    assert set(field["loose"].bundle.files) == {"loose.py"}
    assert set(field["nosy"].bundle.files) == {"own.py", "student_agent.py"}
    assert "outside the submission" in field["copycat"].problem
    assert (
        "agents/rival.py" not in entrant(folder / "loose.py", sandbox=True, rivals=[folder / "rival.py"]).bundle.files
    )


@needs_sandbox
def test_ordinary_agents_play_as_before(tmp_path):
    both = SAMPLES / "ok_sibling_module", SAMPLES / "ok_imports_random_agent.py"
    for sandboxed in (False, True):
        run_match(*both, games=2, seed=1, limits=PATIENT, out=tmp_path / f"{sandboxed}", sandbox=sandboxed)
    assert games_in(tmp_path / "True") == games_in(tmp_path / "False")
    assert play(entrant(SAMPLES / "ok_imports_pyplot.py", sandbox=True)).faults == ()


@needs_sandbox
def test_the_limits_hold_inside(tmp_path):
    greedy = entrant(write_agent(tmp_path / "greedy.py", "self.kept = b'x' * 10**8"), sandbox=True)
    endless = entrant(SAMPLES / "bad_endless_loop.py", sandbox=True)
    assert play(greedy, limits=Limits.of(time=60, memory=90)).faults[0].kind == "memory"
    assert play(endless, limits=Limits.of(time=0.1, grace=0.1)).faults[0].kind == "hang"


@pytest.mark.parametrize(("is_installed", "reason"), [(False, "sandbox needs"), (True, "no namespaces here")])
def test_without_a_working_sandbox_nothing_is_run(tmp_path, is_installed, reason):
    if is_installed:
        write(tmp_path / "bwrap", "#!/bin/sh\necho 'bwrap: no namespaces here' >&2; exit 1").chmod(0o755)
    agent = write_agent(tmp_path / "agent.py", top=f"open({str(tmp_path / 'ran')!r}, 'w')")
    with start_command("match", agent, "random", "--sandbox", env=os.environ | {"PATH": str(tmp_path)}) as run:
        err = run.communicate()[1]
    assert (run.returncode, (tmp_path / "ran").exists()) == (2, False)
    assert reason in err or "needs Linux" in err


@pytest.fixture
def snoop(tmp_path):
    """Source that crashes with whether it can see the grader's files."""
    return source(f"raise ValueError(os.path.exists({str(tmp_path)!r}))")


def sees_the_grader(game):
    return game.faults[0].detail.endswith("True")


@needs_sandbox
@pytest.mark.parametrize("sandboxed", [None, False])
@pytest.mark.parametrize("given", [str, entrant, lambda path: {"mine": path}], ids=["path", "entrant", "mapping"])
def test_a_tournament_is_sandboxed_unless_that_is_declined(tmp_path, snoop, given, sandboxed):
    field, out = given(write(tmp_path / "snoop.py", snoop)), tmp_path / "games.jsonl"
    field = field if isinstance(field, dict) else [field]
    result = run_tournament(field, gauntlet="random", games=2, seed=1, limits=PATIENT, out=out, sandbox=sandboxed)
    assert [sees_the_grader(game) for game in read_games(out)] == [sandboxed is False] * 2
    [seen] = [seen for row in result.standings for seen in row.conduct.first_faults.values()]
    assert seen.reproduce.endswith(" --no-sandbox" if sandboxed is False else " --sandbox")


@needs_sandbox
def test_an_agent_in_a_download_is_sandboxed_wherever_it_is_named(colosseum, tmp_path, snoop):
    files = {f"{name}_500{n}_assignsubmission_file_/student_agent.py": snoop for n, name in enumerate(["Ann", "Bo"])}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    unzipped, _ = (write(tmp_path / "class" / name, text) for name, text in files.items())
    for agent in (tmp_path / "class.zip/Ann", unzipped, unzipped.parent):
        assert not sees_the_grader(play(agent))
    assert sees_the_grader(play(entrant(unzipped, sandbox=False)))
    assert sees_the_grader(play(write(tmp_path / "mine.py", snoop)))
    for flags in ([], ["--no-sandbox"]):
        game = colosseum("play", unzipped, "random", "--size", 4, "--time", 60, "--json", *flags).json
        assert game["faults"][0]["detail"].endswith(str(bool(flags)))


@needs_sandbox
def test_an_entrant_that_was_read_as_the_users_own_gives_up_its_rivals_files(tmp_path):
    field = [entrant(write_agent(tmp_path / "ann.py")), entrant(write_agent(tmp_path / "bo.py", top="import ann"))]
    result = run_tournament([*field, "random"], games=2, sizes=4, limits=PATIENT)
    assert "No module named 'ann'" in result.excluded["bo"]


@needs_sandbox
def test_an_agent_is_not_scored_for_lacking_what_the_sandbox_hides(tmp_path):
    agent, _ = write_agent(tmp_path / "ann.py", "open('book.json')"), write(tmp_path / "book.json", "{}")
    options = {"gauntlet": "random", "games": 2, "sizes": 6, "seed": 1, "limits": PATIENT}
    with pytest.raises(InputError, match=r"ann needs book\.json.*--no-sandbox"):
        run_tournament([agent], **options)
    write_agent(tmp_path / "bo.py")
    assert run_tournament([tmp_path], **options).tally.games == 4  # in a class, it costs that student at most


def test_without_bubblewrap_only_what_needs_the_sandbox_is_refused(tmp_path):
    agent = write_agent(tmp_path / "agent.py")

    def tournament(*arguments):
        options = "--games", 2, "--sizes", 4, "--jobs", 1
        with start_command("tournament", *arguments, *options, env=os.environ | {"PATH": str(tmp_path)}) as run:
            return "--no-sandbox" in run.communicate()[1], run.returncode

    assert tournament(agent, "random") == (True, 2)
    assert tournament(agent, "random", "--no-sandbox") == tournament("random", "random") == (False, 0)


def pretend_bubblewrap(tmp_path, monkeypatch, script):
    write(tmp_path / "bin/bwrap", f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")


@needs_sandbox
def test_an_old_bubblewrap_serves_and_its_scratch_space_counts_as_memory(tmp_path, monkeypatch):
    old = f'case " $* " in *" --help "*) exit;; *" --size "*) exit 1;; esac; exec {shutil.which("bwrap")} "$@"'
    pretend_bubblewrap(tmp_path, monkeypatch, old)
    step = "with open('/scratch/cache', 'wb') as file: file.writelines([bytes(10**6)] * 100)"
    game = play(entrant(write_agent(tmp_path / "a.py", step), sandbox=True), limits=Limits.of(time=60, memory=100))
    assert [fault.kind for fault in game.faults] == ["memory"]


@needs_sandbox
def test_an_agent_may_use_a_pool_inside(tmp_path):
    step = "import multiprocessing; raise ValueError(multiprocessing.Pool(1).map(abs, [-3]))"
    agent = entrant(write_agent(tmp_path / "a.py", step), sandbox=True)
    assert play(agent, limits=Limits.of(time=60, on_fault="forfeit")).faults[0].detail.endswith("ValueError: [3]")


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
@pytest.mark.parametrize("restricts", [0, 1])
def test_where_apparmor_blocks_it_the_remedy_is_given(tmp_path, monkeypatch, restricts):
    pretend_bubblewrap(tmp_path, monkeypatch, "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    monkeypatch.setattr(sandbox, "_APPARMOR_SWITCH", write(tmp_path / "switch", f"{restricts}\n"))
    with pytest.raises(InputError, match="uid map") as refusal:
        sandbox._try_once.__wrapped__()
    assert (f"profile bwrap {tmp_path}/bin/bwrap flags=(unconfined)" in str(refusal.value)) == restricts
