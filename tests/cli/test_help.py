import pytest
import typer

from colosseum_survival.cli.app import app

COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_shown_as_it_was_written(colosseum, monkeypatch, name):
    monkeypatch.setattr("typer.rich_utils.MAX_WIDTH", 500)
    command, shown = COMMANDS[name], " ".join(colosseum(name, "--help").out.split())
    for text in (command.help, command.epilog, *(option.help for option in command.params if not option.hidden)):
        assert " ".join((text or "").split()) in shown


def test_a_mistyped_word_is_quoted_as_text(colosseum):
    assert "[red]:A:" in colosseum("[red]:A:").err
    assert "[red]:A:" in colosseum("match", "random", "random", "--rules", 2022, "--sizes", "[red]:A:").err
