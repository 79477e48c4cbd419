from pathlib import Path

import pytest

FIRST_WEIGHTS = next((Path(__file__).parents[1] / "samples").glob("**/weights-format-1.npz"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_writes_student_agent_here(colosseum, tmp_path):
    assert colosseum("export").status == 0
    assert "TIME_LIMIT = 2.0\n" in (tmp_path / "student_agent.py").read_text()


def test_name_time_and_folder(colosseum, tmp_path):
    (tmp_path / "agents").mkdir()
    answer = colosseum("export", "--out", "agents", "--name", "second_agent", "--time", 0.5, "--json").json
    assert (answer["name"], answer["class"], answer["time"]) == ("second_agent", "SecondAgent", 0.5)
    source = (tmp_path / "agents" / "second_agent.py").read_text()
    assert '@register_agent("second_agent")' in source
    assert "TIME_LIMIT = 0.5\n" in source


def test_other_weights_go_into_the_file(colosseum, tmp_path):
    assert colosseum("export", "--weights", FIRST_WEIGHTS).status == 0
    assert '"form": r"""0 0 0"""' in (tmp_path / "student_agent.py").read_text()


def test_it_replaces_a_file_only_when_forced(colosseum, tmp_path):
    mine = tmp_path / "student_agent.py"
    mine.write_text("my work")
    refused = colosseum("export")
    assert (refused.status, mine.read_text()) == (2, "my work")
    assert "--force" in refused.err
    assert colosseum("export", "--force", "--time", 0).status == 2
    assert mine.read_text() == "my work"
    assert colosseum("export", "--force").status == 0
    assert "class StudentAgent" in mine.read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--time", "nan"], "time must be a number above 0"),
        (["--time", "-1"], "time must be a number above 0"),
        (["--name", 'a"); print("'], "the name must be"),
        (["--name", "agent\n"], "the name must be"),
        (["--name", ""], "the name must be"),
        (["--name", "random_agent"], "the simulator has its own"),
        (["--out", "missing/agent.py"], "there is no folder missing"),
        (["--weights", "missing.npz"], "missing.npz is not a file of weights"),
        (["--out", "agents/"], "not a folder"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(colosseum, tmp_path, arguments, cause):
    run = colosseum("export", *arguments)
    assert run.status == 2
    assert cause in run.err
    assert not list(tmp_path.iterdir())


def test_the_file_beats_a_random_walk_under_the_referee(colosseum):
    colosseum("export", "--time", 0.05)
    limits = "--rules", 2023, "--time", 30, "--on-fault", "forfeit"
    run = colosseum("match", "student_agent.py", "random", "--games", 2, "--sizes", 8, "--seed", 1, *limits, "--json")
    assert run.json["wins"] == 2
