import json
import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from colosseum_survival import Position
from colosseum_survival.arena import Fault, Game, RecordError, append_games, play_game, read_games, read_result
from colosseum_survival.arena.record_file import RecordFile
from colosseum_survival.arena.records import Exclusion
from colosseum_survival.arena.reports.text import report_of
from colosseum_survival.errors import InputError
from tests.arena.helpers import PATIENT, record, zipped

STORED = Path(__file__).parents[1] / "samples" / "records-format-1.jsonl"
TEXT = STORED.read_text()
GAMES = list(read_games(STORED))
SAVED = {
    "plain": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16 without a bom": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "blank lines": ("\n \n" + TEXT.replace("\n", " \n\n\t")).encode(),
    "title": f"Résultats, week 3\n\n{TEXT}".encode("cp1252"),
    "copied with its fence": f"```json\n{TEXT}```\n".encode(),
    "no last line end": TEXT.rstrip().encode(),
    "a comma after each record": TEXT.replace("\n", ",\n").encode(),
    "a comma after the last record": f"{TEXT.rstrip()},\n".encode(),
    "keywords as typed": TEXT.replace('"illegal"', '"Illegal "').replace('"match"', '"MATCH"').encode(),
    "joined files": "".join(f"\ufeff{line}\n" for line in TEXT.splitlines()).encode(),
    "zeros after a power cut": TEXT.encode() + bytes(100),
}


def test_format_1_still_opens():
    first, forfeit = GAMES[0], GAMES[-1]
    assert (first.a, first.b, first.size, first.setup["seed"]) == ("random", "bad_too_far", 4, 1)
    assert first.positions()[-1].outcome() == (first.winner, first.cells)
    assert first.faults[0][:3] == (1, "b", "illegal")
    assert (forfeit.cells, forfeit.winner, forfeit.times, forfeit.faults) == (None, "b", None, (Fault(0, "a", "hang"),))
    assert json.loads(TEXT.splitlines()[0]).items() <= first.to_json().items()


@pytest.mark.parametrize("kind", SAVED)
def test_a_file_reads_and_grows_however_it_was_saved(tmp_path, kind):
    path = tmp_path / "games.jsonl"
    path.write_bytes(SAVED[kind])
    assert list(read_games(path)) == GAMES
    append_games(path, GAMES[:1])
    assert list(read_games(path)) == GAMES + GAMES[:1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_a_name_reads_right_in_any_encoding_however_late_it_comes(tmp_path, encoding):
    (path := tmp_path / "games.jsonl").write_text(TEXT * 9 + TEXT.replace('"random"', '"Zoë"'), encoding)
    append_games(path, [record("Zoë", "Иван", "a")])
    assert [(game.a, game.b) for game in read_games(path)][-2:] == [("Zoë", "bad_too_far"), ("Zoë", "Иван")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_cut_anywhere_loses_only_the_torn_game(tmp_path, encoding):
    path, lines = tmp_path / "games.jsonl", [game.to_line() for game in GAMES]
    data, width = "".join(lines).encode(encoding), len("\n".encode(encoding))
    ends = [width * (len("".join(lines[: n + 1])) - 1) for n in range(len(lines))]
    for cut in {*range(2, 25), *Random(1).sample(range(25, len(data)), 25), *(e + d for e in ends for d in (-1, 0, 1))}:
        path.write_bytes(data[:cut])
        whole = GAMES[: sum(end <= cut for end in ends)]
        assert list(read_games(path)) == whole, cut
        append_games(path, GAMES[:1])
        assert list(read_games(path)) == whole + GAMES[:1], cut


def test_a_file_of_nothing_but_zeros_starts_afresh(tmp_path):
    (tmp_path / "games").write_bytes(bytes(100))
    append_games(tmp_path / "games", GAMES[:1])
    assert (tmp_path / "games").read_text() == GAMES[0].to_line()


def test_a_torn_line_is_dropped_even_after_an_editor_has_added_to_the_file(tmp_path):
    (tmp_path / "games").write_text(f"{TEXT}  {TEXT[:60]}\r\n\n# {{cut short}}\n")
    append_games(tmp_path / "games", GAMES[:1])
    assert list(read_games(tmp_path / "games")) == GAMES + GAMES[:1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT[:50] + "\n" + TEXT, "line 1: .* is not a record"),
        (TEXT[50:], "line 1: .* is not a record"),
        (TEXT + "notes\n", "line 4: 'notes' is not a record"),
        (TEXT.rstrip() + " the last game\n", "line 3: .* is not a record"),
        (TEXT.rstrip() + TEXT.splitlines()[0], "line 3: .* is not a record"),
        (TEXT.rstrip().removesuffix("}") + ",}\n", "line 3: .* is not a record"),
        (TEXT.replace('"cells": null', '"cells": None'), "line 3: .* is not a record"),
        ("import numpy as np\n", "not a file of game records"),
        ('{"name": "settings"}', 'no "a"'),
        (TEXT.replace('"format":1', '"format":2'), "format 2, .* upgrade"),
        (TEXT.replace('"leg":1', '"leg":2'), 'line 2: "leg" must be 0 or 1'),
        (TEXT.replace('"illegal"', '"rude"'), '"kind" must be one of'),
        (TEXT.replace('"start":"', '"start":"?'), '"start" is not a position'),
        ("{" * 5_000_000, "longer than the limit"),
    ],
    ids=range(14),
)
def test_anything_else_is_refused_and_left_whole(tmp_path, text, message):
    path = tmp_path / "file"
    path.write_text(text)
    with pytest.raises(RecordError, match=message):
        append_games(path, GAMES)
    assert path.read_text() == text


def test_an_illegal_move_is_found_on_replay():
    game = record("x", "y", "a")
    game.moves = ["9,9,u"]
    with pytest.raises(RecordError, match=r"ply 0.*off the 6x6 board"):
        game.positions()


def test_two_writers_cannot_hold_one_file(tmp_path):
    with RecordFile(tmp_path / "games.jsonl"), pytest.raises(InputError, match="another run is writing"):
        append_games(tmp_path / "games.jsonl", GAMES)
    assert not list(tmp_path.iterdir())


def reports_or_refuses(path):
    try:
        result = read_result(path)
        report_of(result)
        json.dumps(result.to_json(), allow_nan=False)
        for game in read_games(path):
            game.positions()
    except InputError:
        return False
    return True


def test_damaged_bytes_raise_only_our_errors(tmp_path):
    rng, path, outcomes = Random(1), tmp_path / "games.jsonl", set()
    for _ in range(400):
        data = bytearray(rng.choice(list(SAVED.values())))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choice([rng.randbytes(2), b"", b"9", b'"', b"[" * 2000, b"e999"])
        path.write_bytes(data)
        outcomes.add(reports_or_refuses(path))
    assert outcomes == {True, False}


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(10**400),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["ply", "player", "kind"]), inner),
    max_leaves=5,
)


@given(st.data())
def test_any_value_under_any_key_raises_only_our_errors(tmp_path, data):
    stored = json.loads(TEXT.splitlines()[0])
    holder = data.draw(st.sampled_from([stored, stored["setup"], stored["faults"][0]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(VALUES)
    (tmp_path / "games.jsonl").write_text(json.dumps(stored))
    if reports_or_refuses(tmp_path / "games.jsonl"):
        assert isinstance(Game.from_json(stored), Game)


LINE = GAMES[0].to_line()


@pytest.mark.parametrize("ending", ["", "\n"])
def test_no_typo_in_the_last_line_is_destroyed(tmp_path, ending):
    path, whole, refused = tmp_path / "games.jsonl", LINE.rstrip(), 0
    marks = [at for at, character in enumerate(whole) if character in '"{}[]:,']
    typos = [whole[:at] + new + whole[at + 1 :] for at in marks[::9] + marks[-9:] for new in ("", "'", whole[at] * 2)]
    for typo in {*typos, whole + "}", whole[:-1] + "]", whole.replace("[", "[tru,", 1)[:-1]}:
        if whole.startswith(typo + ending):
            continue  # exactly what a kill leaves
        path.write_text(LINE + typo + ending)
        try:
            with RecordFile(path) as file:
                list(file.stored())
                file.mend()
        except RecordError:
            refused += 1
        assert typo in path.read_text()
    assert refused > len(typos) / 2


def test_half_a_line_that_somebody_ended_is_kept_as_a_comment(tmp_path):
    (path := tmp_path / "games.jsonl").write_text(f"{LINE}{LINE[:60]}\n", "utf-16")
    append_games(path, GAMES[:1])
    assert path.read_text("utf-16") == f"{LINE}# {LINE[:60]}\n{LINE}"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"seed":1', '"seed":NaN', '"seed" must be a whole number'),
        ('"seed":1', '"sede":1', "'sede' and no \"seed\""),
        ('"seed":1,', "", '"setup" has no "seed"'),
        ('"on_fault"', '"On-Fault"', "'On-Fault' and no \"on_fault\""),
        ('"event":"match"', '"event":"mtach"', '"event" must be "match" or'),
        ('"on_fault":"random"', '"on_fault":"forfiet"', '"on_fault" must be "random" or'),
        ('"grace":5.0', '"grace":Infinity', '"grace" must be a number above 0'),
        ('"times":[', '"times":[NaN,', '"times" must be a list of seconds'),
        ('"faults"', '"fualts"', "'fualts' and no \"faults\""),
        ('"seconds":', '"seconds":NaN,"was":', '"seconds" must be a time'),
        ('"detail"', '"detial"', "'detial' and no \"detail\""),
        ('"pair"', '"Pair "', "'Pair ' and no \"pair\""),
        ('"setup"', '"set_up"', "'set_up' and no \"setup\""),
    ],
)
def test_a_misspelt_key_or_an_impossible_value_is_named(old, new, message):
    with pytest.raises(RecordError, match=message):
        Game.from_json(json.loads(LINE.replace(old, new, 1)))


def test_text_from_a_name_that_is_not_unicode_is_kept():
    odd = os.fsdecode(b"Zo\xeb")
    game = record(
        odd, "y", "a", agents=(odd, None), excluded=(Exclusion(odd, odd),), faults=(Fault(0, "b", "load", odd),)
    )
    assert Game.from_json(json.loads(game.to_line())) == game


def test_another_programs_keys_are_its_own():
    theirs = {"setup": {"seed": "abc", "time": None}, "times": "slow", "legs": 2, "time": "noon"}
    stored = {key: value for key, value in json.loads(LINE).items() if key != "leg"} | theirs
    game = Game.from_json(stored)
    assert (game.setup, game.times, game.leg) == (theirs["setup"], None, 0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"winner": "a"}, '"winner" is "a", but "cells" gives A 1 and B 15'),
        ({"winner": None}, '"winner" is null'),
        ({"winner": "a", "cells": [15, 1]}, "its moves give A 1 cells and B 15"),
        ({"winner": "a", "cells": None}, "its moves give A 1 cells and B 15"),
        ({"cells": [2, 14]}, r'"cells" is \[2, 14\], but its moves give'),
        ({"cells": [1, 99], "moves": []}, "on a board of size 4"),
        ({"moves": ["0,0,r", "3,3,u"]}, "do not end the game"),
        ({"moves": ["0,0,r", "3,3,u"], "cells": None, "winner": None}, "do not end the game"),
        ({"moves": ["0,0,r", "9,9,u", "0,1,d"]}, "ply 1.* off the 4x4 board"),
        ({"faults": [{"ply": 3, "player": "a", "kind": "hang"}]}, "A forfeited"),
        ({"moves": [], "cells": None, "faults": [{"ply": 0, "player": "b", "kind": "load"}]}, 'must be "a"'),
        ({"moves": ["0,0,r"], "cells": None, "faults": [{"ply": 1, "player": "a", "kind": "hang"}]}, "not its move"),
        ({"ending": "unfinished"}, "a game that is unfinished"),
    ],
)
def test_a_result_that_the_record_contradicts_is_refused(changes, message):
    sound = {"a": "x", "b": "y", "start": "..../..../..../....:0,0:3,3:a", "moves": ["0,0,r", "3,3,u", "0,0,d"]}
    sound |= {"cells": [1, 15], "winner": "b"}
    Game.from_json(sound)
    with pytest.raises(RecordError, match=message):
        Game.from_json(sound | changes)


@given(st.integers(4, 12), st.integers(0, 10**6), st.booleans())
def test_every_true_result_is_read_and_every_other_refused(size, seed, b_begins):
    start = replace(Position.random(size, seed), turn="ab"[b_begins])
    stored = json.loads(play_game("random", "random", start, seed=seed, limits=PATIENT).to_line())
    assert Game.from_json(stored).winner == stored["winner"]
    for winner in {"a", "b", None} - {stored["winner"]}:
        with pytest.raises(RecordError, match="its moves give"):
            Game.from_json(stored | {"winner": winner, "cells": None})


def test_a_file_joined_to_itself_says_no_more_than_it_did(colosseum, tmp_path):
    match = "match", "random", "random", "--sizes", 5, "--time", 60, "--jobs", 1, "--games", 20, "--out"
    once, again, other = (tmp_path / name for name in ("once", "again", "other"))
    alone = colosseum(*match, once, "--seed", 1, "--json").json
    colosseum(*match, again, "--seed", 1)  # the same games, in other times
    colosseum(*match, other, "--seed", 2)
    once.write_text(once.read_text() * 7 + again.read_text())
    assert alone | {"copies": 140} == colosseum(*match, once, "--json").json
    assert "leaves out 140 repeated records" in colosseum("report", once).out
    other.write_text((other.read_text() + once.read_text()) * 2)
    assert [colosseum("report", other, "--json").json[key] for key in ("games", "copies")] == [40, 320]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (zipped({"games.jsonl": TEXT}), "not text"),
        (b"%PDF-1.4\n", "not text"),
        (b"rank,name,points\n" * 9, "looks like a table"),
    ],
    ids=range(4),
)
def test_a_file_of_another_kind_is_called_so(tmp_path, data, message):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(RecordError, match=message):
        list(read_games(tmp_path / "file"))
