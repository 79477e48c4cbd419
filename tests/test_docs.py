"""The manual's examples run, its links lead somewhere, and it covers every command."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from colosseum_survival.cli.app import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXTRAS = {"pettingzoo": r"colosseum_survival\.rl", "pyspiel": r"search (chess|checkers|othello)|games\.chess"}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "(?:pycon|console)")], ids=lambda page: page.name)
def test_examples_run(page, colosseum, tmp_path, monkeypatch):
    """A page's examples share one empty folder. A Python block that starts with `# NAME.py` is that file."""
    python, shell = "\n".join(blocks(page, "pycon")), "".join(blocks(page, "console")).replace("\\\n", " ")
    for module, use in EXTRAS.items():
        if re.search(use, python + shell):
            pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    for source in blocks(page, "python"):
        if named := re.match(r"# (\S+\.py)\n", source):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(source, "utf-8")

    for command in re.findall(r"^\$ (.*)", shell, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        run = colosseum(*arguments)
        assert (program, run.status) == ("colosseum", 0), f"{command}\n{run.err}"

    examples, report = doctest.DocTestParser().get_doctest(python, {"__name__": "example"}, page.name, None, 0), []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(examples, out=report.append).failed, "".join(report)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text("utf-8")))
    assert listed == {page.name for page in PAGES[1:]}


@pytest.mark.parametrize("name", [name for names in COMMANDS.values() for name in names])
def test_each_command_has_an_example_in_its_help_and_a_row_in_the_reference(name, colosseum):
    assert f"Example: colosseum {name}" in re.sub(r"\x1b\[[\d;]*m", "", colosseum(name, "--help").out)
    assert f"| `{name}" in (ROOT / "docs" / "commands.md").read_text("utf-8")
