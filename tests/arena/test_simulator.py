import io
from types import SimpleNamespace

import pytest

from colosseum_survival import Position
from tests.arena.helpers import source, write, write_agent


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    write(
        tmp_path / "agents/both.py", source("print('I am one')", name="one") + source("print('I am two')", name="two")
    )
    write_agent(tmp_path / "agents/broken.py", "if", name="broken")
    monkeypatch.chdir(tmp_path)


def test_one_game_between_registered_names(colosseum):
    run = colosseum("simulator", "--player_1", "two", "--player_2", "one", "--board_size", 7, "--time", 60, "--json")
    assert (run.json["a"], run.json["b"], Position.parse(run.json["start"]).size) == ("two", "one", 7)
    assert run.err.index("[two] I am two") < run.err.index("[one] I am one")
    assert "Run finished. Player A: {}, Player B: {}".format(*run.json["cells"]) in run.err


def test_display_draws_and_waits_and_pictures_need_no_display(colosseum, tmp_path, monkeypatch):
    waits = []
    monkeypatch.setattr("colosseum_survival.cli.simulator.time", SimpleNamespace(sleep=waits.append))
    saved = colosseum("simulator", "--seed", 1, "--display_save", "--display_save_path", "out/pics", "--json")
    moves = len(saved.json["moves"])
    names = {f"random_agent_random_agent_{number}.svg" for number in range(moves + 1)}
    assert {path.name for path in (tmp_path / "out/pics").iterdir()} == names
    assert not any(waits)
    drawn = colosseum("simulator", "--seed", 1, "--display", "--display_delay", 0.25)
    assert waits.count(0.25) == moves
    assert len(drawn.out.splitlines()) > 10 * len(saved.err.splitlines())
    assert not (tmp_path / "plots").exists()


@pytest.mark.parametrize(
    ("flags", "sizes"),
    [((), range(6, 13)), (("--board_size", 5), [5]), (("--board_size_min", 8, "--board_size_max", 9), [8, 9])],
)
def test_autoplay_plays_the_runs_and_sizes_asked_for(colosseum, flags, sizes):
    answer = colosseum("simulator", "--autoplay", "--autoplay_runs", 15, "--jobs", 1, "--json", *flags).json
    assert answer["wins"] + answer["ties"] + answer["losses"] == 15
    assert list(answer["agents"][0]["by_size"]) == list(map(str, sizes))


def test_a_tie_is_a_win_for_neither(colosseum):
    flags = ("simulator", "--autoplay", "--autoplay_runs", 100, "--board_size", 4, "--seed", 1, "--jobs", 1)
    flags += ("--time", 60)
    answer, text = colosseum(*flags, "--json").json, colosseum(*flags).out
    assert answer["ties"]
    assert f"Player A win percentage: {answer['wins'] / 100} " in text
    assert f"Player B win percentage: {answer['losses'] / 100} " in text


def test_the_human_agent_has_the_keyboard(colosseum, monkeypatch):
    start = Position.random(6, 1)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{start.legal_moves()[0]}\nq\n"))
    run = colosseum("simulator", "--player_1", "human_agent", "--board_size", 6, "--seed", 1)
    assert run.status == 0
    assert f"plays {start.legal_moves()[0]}" in run.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--player_1", "three"), "choose from broken, human_agent, one, random_agent, two"),
        (("--player_2", "broken"), "SyntaxError"),
        (("--board_size_min", 9, "--board_size_max", 8), "is above"),
        (("--board_size", 13), "4 to 12"),
        (("--display_delay", -1), "--display_delay"),
        (("--autoplay", "--autoplay_runs", 0), "--autoplay_runs"),
        (("--autoplay", "--player_1", "human_agent"), "a person"),
    ],
)
def test_bad_flags(colosseum, flags, message):
    run = colosseum("simulator", *flags)
    assert run.status == 2
    assert message in run.err
