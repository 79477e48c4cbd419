import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.arena import read_games, run_match, run_tournament
from colosseum_survival.errors import InputError
from colosseum_survival.studies.review import expected_points
from tests.arena.helpers import games_in, write

STARTS = [str(Position.random(4, 1)), str(Position.random(7, 2)), ".r../..d./..r./....:0,0:3,2:b"]
PLAIN = "\n".join(STARTS) + "\n"


def starts_played(tmp_path, **options):
    run_match("random", "random", out=(out := tmp_path / "games.jsonl"), **options)
    return [game.start for game in read_games(out)]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.upper().encode("utf-16"),
        f"Our starts, 2024/25: décembre\n\n{PLAIN}\n\n".encode("cp1252"),
        f"# three\n```\n{PLAIN.replace(':a', ':a  # even')}```".encode(),
        "".join(f'"{start}",\n' for start in STARTS).encode(),
        PLAIN.replace(",", ";").encode(),
        PLAIN.replace(",", "\t").encode(),
        "".join(f'"{start}"\n"",""\n'.replace(",", '","') for start in STARTS).encode(),
        ("no;start;note\n" + "".join(f'{n};"{start}";even, I think\n' for n, start in enumerate(STARTS))).encode(),
        "; ".join(STARTS).encode(),
        pytest.param(("." * 10**6 + "1" + " " * 10**6 + "x\n" + PLAIN).encode(), id="a long title"),
    ],
)
def test_each_start_of_a_file_is_played_as_a_pair(tmp_path, data):
    (tmp_path / "starts").write_bytes(data)
    assert starts_played(tmp_path, starts=tmp_path / "starts") == [start for start in STARTS for _ in "ab"]


def test_sizes_choose_among_the_starts(tmp_path):
    assert starts_played(tmp_path, starts=map(Position.parse, STARTS), sizes="6-12") == [STARTS[1]] * 2


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "holds no position"),
        ("a title alone", "holds no position"),
        (f"{STARTS[0][:-2]}\n{PLAIN}", "line 1: a position has 4 fields"),
        (f"{PLAIN}oops\n", "line 4: "),
        (f"{STARTS[0]};{STARTS[1][:-2]}", "line 1: "),
        (f"{STARTS[0]}; 0,1,d 3,3,u", "line 1: "),
        (f"{PLAIN}x.../..../..../....:0,0:3,3:a", "line 4: the game is over"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, why):
    with pytest.raises(InputError, match=why):
        starts_played(tmp_path, starts=write(tmp_path / "starts", text))


@pytest.mark.parametrize(("first", "then"), [(STARTS, STARTS[::-1]), (STARTS[:2], None), (None, STARTS[:2])])
def test_a_match_resumes_only_with_the_same_starts(tmp_path, first, then):
    starts_played(tmp_path, starts=first, sizes="4,7", games=2)
    with pytest.raises(InputError, match="`starts`"):
        starts_played(tmp_path, starts=then, sizes="4,7", games=4)
    assert len(starts_played(tmp_path, starts=first, sizes="4,7", games=4)) == 4


def test_a_tournament_plays_them_in_every_pairing_on_any_jobs(tmp_path):
    for jobs in (1, 2):
        run_tournament(["random"] * 3, starts=STARTS, seed=1, jobs=jobs, out=tmp_path / str(jobs))
    assert games_in(tmp_path / "1") == games_in(tmp_path / "2")
    assert sorted(game.start for game in read_games(tmp_path / "1")) == sorted(STARTS * 6)


def test_the_report_warns_of_starts_that_were_played_again(colosseum, tmp_path):
    match = "match", "random", "random", "--jobs", 1, "--starts", write(tmp_path / "starts", PLAIN)
    once, twice = colosseum(*match).out, colosseum(*match, "--games", 8).out
    assert ("3 given starts" in once, "more than once" in once, "more than once" in twice) == (True, False, True)


def test_lopsided_starts_are_made_to_order(colosseum, tmp_path):
    order = "starts", "--count", 4, "--sizes", "6,7", "--seed", 1, "--low", 0.6, "--high", 0.9, "--nodes", 1000
    out = tmp_path / "starts"
    assert colosseum(*order, "--out", out).status == 0
    assert out.read_text() == colosseum(*order).out
    starts = [Position.parse(start) for start in starts_played(tmp_path, starts=out)[::2]]
    assert ([start.size for start in starts], len(set(starts))) == ([6, 7, 6, 7], 4)
    for start in starts:
        assert 0.1 <= abs(expected_points(Engine(table_mb=2).search(start, nodes=1000)) - 0.5) <= 0.4
    assert "--force" in colosseum(*order, "--out", out).err
    assert "--low must be below --high" in colosseum("starts", "--low", 0.9).err
