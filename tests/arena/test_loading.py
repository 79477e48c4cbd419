"""Course agents run unchanged, wherever they lie and whatever they import."""

import zipfile

import numpy as np
import pytest
from hypothesis import given

from colosseum_survival import Position
from colosseum_survival.arena import Limits, entrant
from colosseum_survival.arena.course.boards import as_array, walk
from colosseum_survival.arena.course.stand_ins import Course
from colosseum_survival.arena.course.world import World
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Side
from tests.arena.helpers import PATIENT, play, source, write, write_agent
from tests.helpers import positions


@given(positions())
def test_the_board_is_the_courses(position):
    walls = as_array(position.size, position.board.open_sides())
    assert (walls.dtype, walls.shape, walls.flags.writeable) == (bool, (position.size, position.size, 4), True)
    for row, col, side in np.ndindex(walls.shape):
        assert walls[row, col, side] == position.board.has_wall((row, col), Side(side))
    assert (walls == position.to_course()[0]).all()


@given(positions())
def test_the_stand_in_world_keeps_the_rules(position):
    world = World(board_size=position.size)
    world.chess_board, world.p0_pos, world.p1_pos, _ = position.to_course()
    zones = [position.board.zone(cell).bit_count() for cell in (position.mover, position.opponent)]
    assert world.check_endgame() == (position.is_over(), *zones)
    if moves := position.legal_moves():
        cells = [cell for cell in np.ndindex(position.size, position.size) if sum(cell) % 5 == 0]
        valid = [(*cell, side) for cell in cells for side in (0, 1) if world.check_valid_step(world.p0_pos, cell, side)]
        assert valid == [move for move in moves if move.cell in cells and move.side < 2]
        cell, side = walk(*position.to_course())
        world.set_barrier(*cell, side)
        assert Position.from_course(world.chess_board, cell, world.p1_pos).board == position.play((*cell, side)).board


@pytest.mark.parametrize("year", [2022, 2023])
def test_the_stand_in_world_starts_as_the_course_does(monkeypatch, year):
    monkeypatch.setattr(Course, "year", year)
    np.random.seed(1)
    for size in [*range(4, 13)] * 5:
        world = World(board_size=size)
        start = Position.from_course(world.chess_board, world.p0_pos, world.p1_pos)
        assert not start.is_over()
        assert start.board.half_turn(start.a) == start.b
        assert start.to_course()[0].sum() == Position.random(size, 0, year).to_course()[0].sum()
    assert {World().board_size for _ in range(60)} == set(range(5, 10) if year == 2022 else range(6, 12))


@pytest.mark.parametrize(("year", "facts"), [(2022, "(5, 10, float)"), (2023, "(6, 12, list)")])
def test_the_stand_ins_are_those_of_the_year(tmp_path, year, facts):
    step = f"""
        rollout = World(display_delay=3)
        rollout.step(), rollout.render(), rollout.update_player_time(1.0)
        assert (MIN_BOARD_SIZE, MAX_BOARD_SIZE, type(rollout.p0_time)) == {facts}
        assert (np.sum(rollout.p1_time), rollout.display_delay) == (1, 3)
    """
    agent = write_agent(tmp_path / "a.py", step, "from constants import *; from world import World")
    assert play(agent, limits=Limits.of(year, time=60)).faults == ()


def test_old_numpy_and_python_still_work(tmp_path):
    top = """
        from collections import Iterable
        from numpy import Inf
        from numpy.lib.function_base import append
        from tkinter.tix import MAX
        from turtle import pos
    """
    step = """
        assert (np.Infinity, np.NINF, np.float_, np.object, np.math.pi > 3) == (Inf, -Inf, np.float64, object, True)
        assert np.product([2, 3]) == 6 and np.alltrue([1]) and list(np.in1d([1, 2], [2])) == [False, True]
        assert np.array([((1, 2), 3), ((4, 5), 6)])[1, 0] == (4, 5)
        assert np.array([1], copy=False) == 1 and np.array([1, 4]).ptp() == 3
        grid = np.zeros((2, 2)); grid.itemset((1, 0), 5); grid.itemset(1, 7)
        assert grid.tolist() == [[0, 7], [5, 0]]
        assert int(np.where([0, 1])[0]) == float(np.ones((1, 1))) == 1 and not np.array([]) and np.array([2])
        assert "ab"[chess_board[0, 0, 0]] == "b" and grid[np.True_].shape == (1, 2, 2)
        assert random.sample({3}, 1) == [3]
        random.seed(my_pos)
        assert type(my_pos[0]) is np.int64 and type(max_step) is int and "np" not in repr(my_pos)
    """
    assert play(write_agent(tmp_path / "old.py", step, top)).faults == ()


def test_the_courses_modules_are_supplied(tmp_path):
    top = """
        from agents import *
        from constants import *
        from tqdm import tqdm
        from ui import UIEngine
        from utils import all_logging_disabled
        import simulator, world
    """
    step = """
        rollout = world.World(board_size=len(chess_board))
        rollout.chess_board, rollout.p0_pos, rollout.p1_pos = chess_board.copy(), np.array(my_pos), np.array(adv_pos)
        assert rollout.check_valid_step(rollout.p0_pos, rollout.p0_pos, sides[0]) and not rollout.check_endgame()[0]
        while not rollout.step()[0]:
            pass
        assert DIRECTION_LEFT == 3 and rollout.chess_board.sum() > chess_board.sum()
        return RandomAgent().step(chess_board, my_pos, adv_pos, max_step)
    """
    assert play(write_agent(tmp_path / "borrower.py", step, top)).faults == ()


def project(folder):
    top = """
        import constants, world
        from lib.deep import THREE
        from .sub import four
        sys.path.insert(0, os.path.dirname(__file__))
        import near
        assert (constants.MINE, THREE, four.FOUR, near.FIVE, world.DIRECTION_UP) == (2, 3, 4, 5, 0)
        assert open(os.path.join(os.path.dirname(__file__), "data", f"book{6}.txt")).read() == "e4"
        assert not os.path.exists("log.txt")
        open("log.txt", "w").close()
    """
    files = {
        "agents/student_agent.py": source(top=top),
        "agents/__init__.py": "from .draft import Draft",
        "agents/draft.py": "this is not Python",
        "agents/near.py": "FIVE = 5",
        "agents/sub/four.py": "FOUR = 4",
        "agents/data/book6.txt": "e4",
        "lib/deep.py": "THREE = 3",
        "constants.py": "MINE = 2",
        "world.py": "import not_installed",
    }
    for name, text in files.items():
        write(folder / name, text)
    return folder


def test_a_project_keeps_its_own_modules_and_data_and_no_game_sees_anothers_files(tmp_path):
    project(tmp_path / "alice" / "COMP424-main")
    assert play(tmp_path / "alice", tmp_path / "alice").faults == ()
    assert not list(tmp_path.rglob("log.txt")) + list(tmp_path.rglob("__pycache__"))


def test_the_digest_follows_what_the_agent_uses_and_nothing_else(tmp_path):
    before = entrant(project(tmp_path)).digest
    assert entrant(tmp_path / "agents").digest == entrant(tmp_path / "agents/student_agent.py").digest == before
    write(tmp_path / "agents/draft.py", "# another draft")
    assert entrant(tmp_path).digest == before
    write(tmp_path / "lib/deep.py", "THREE = 4")
    assert entrant(tmp_path).digest != before


def test_editing_an_agent_after_it_has_entered_changes_nothing(tmp_path):
    player = entrant(write_agent(tmp_path / "mine.py"))
    write(tmp_path / "mine.py", "broken(")
    assert player.why_it_cannot_load(PATIENT) is None


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("agent.py", "utf-16"), ("no_mark.py", "utf-16-le"), ("my agent (1).v2.py", "cp1252"), ("heapq.py", "utf-8")],
)
def test_any_file_name_and_encoding_will_do(tmp_path, name, encoding):
    (tmp_path / name).write_text(source(top="import heapq; heapq.heappush; 'café'"), encoding, newline="\r\n")
    assert entrant(tmp_path / name).why_it_cannot_load(PATIENT) is None


def test_a_file_can_build_on_an_older_copy_with_the_same_name(tmp_path):
    write_agent(tmp_path / "agents/old.py", "raise ValueError('the old one')")
    game = play(write_agent(tmp_path / "agents/new.py", top="from agents.old import StudentAgent as Old"))
    assert game.faults == ()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (source(top="import torch_not_here"), "No module named 'torch_not_here'"),
        (source() + "    def __init__(self, depth): pass", "missing 1 required positional argument"),
        (source(top="os._exit(3)"), "exited with status 3"),
        (source(name="one") + source(name="two"), r"several agents \(one, two\)"),
    ],
    ids=["import", "constructor", "exit", "two agents"],
)
def test_why_an_agent_cannot_load(tmp_path, text, reason):
    with pytest.raises(InputError, match=reason):
        entrant(write(tmp_path / "mine.py", text)).require_loads(PATIENT)


def test_a_zip_is_read_without_its_litter_and_never_outside_its_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "bob.zip", "w") as archive:
        archive.writestr("project\\agents\\student_agent.py", source())
        archive.writestr("__MACOSX/agents/student_agent.py", "litter")
        archive.writestr(f"../../../../..{tmp_path}/escaped.py", "")
        archive.writestr(f"{tmp_path}/absolute.py", "")
    assert entrant(tmp_path / "bob.zip").bundle.files == {"agents/student_agent.py": source().encode()}
    assert [path.name for path in tmp_path.iterdir()] == ["bob.zip"]


def test_a_zip_that_is_too_large_unzipped_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("colosseum_survival.arena.files.bundle.MAX_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("student_agent.py", "#" * 2000)
    with pytest.raises(InputError, match="over the limit"):
        entrant(tmp_path / "big.zip")


def test_a_folder_with_no_clear_agent_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no student_agent"):
        entrant(tmp_path)
    write_agent(tmp_path / "one.py", "1")
    write_agent(tmp_path / "two.py", "2")
    with pytest.raises(InputError, match=r"2 agents \(one.py, two.py\)"):
        entrant(tmp_path)


SPAWNER = """
    import multiprocessing
    from world import World
    def square(number):
        return np.int(number) ** 2
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_an_agent_may_start_new_interpreters(tmp_path, method):
    step = f"with multiprocessing.get_context('{method}').Pool(1) as pool: raise ValueError(pool.map(square, [3]))"
    agent = write_agent(tmp_path / "my agent.v2.py", step, SPAWNER)
    (fault,) = play(agent, limits=Limits.of(time=60, on_fault="forfeit")).faults
    assert fault.detail.endswith("ValueError: [9]")


def test_too_much_code_is_refused_unparsed_but_a_long_string_is_read(tmp_path):
    numbers = "1, " * 600_000
    with pytest.raises(InputError, match=r"table\.py is over the limit of 1 MB of code"):
        entrant(write_agent(tmp_path / "table.py", top=f"# it's a book\nBOOK = ['\"', {numbers}]"))
    assert entrant(write_agent(tmp_path / "string.py", top=f'BOOK = """"\n{numbers}"""')).bundle
