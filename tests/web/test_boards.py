import pytest
from hypothesis import given

from colosseum_survival import Position
from tests.helpers import positions

OPEN = "..../..../..../....:0,0:3,3:a"


@given(position=positions())
def test_a_frames_pieces_make_the_same_position(ask, position):
    (frame,) = ask("game", start=str(position))["frames"]
    assert frame["moves"] == list(map(str, position.legal_moves()))
    assert ask("compose", size=frame["size"], walls=frame["walls"], turn=frame["turn"], **frame["pawns"]) == frame


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("start", {"size": 10**9}, "from 4 to 12"),
        ("start", {"size": "six"}, "size: Input should be a valid integer"),
        ("game", {"start": OPEN, "moves": ["0,0,r", "0,0,d"]}, "move 2, '0,0,d', can't be played: 0,0 is occupied"),
        ("game", {"start": "x" * 5000}, "the limit is 4,000"),
        ("compose", {"size": 4, "walls": ["999999,0,r"], "a": "0,0", "b": "1,1", "turn": "a"}, "off the board"),
        ("analyse", {"position": "x.../..../..../....:0,0:3,3:a"}, "the game is over"),
        ("hint", {"position": "x.../..../..../....:0,0:3,3:a"}, "the game is over"),
        ("retry", {"position": OPEN, "move": "3,3,u", "better": "0,0,r"}, "3,3 is occupied"),
        ("puzzles/attempt", {"position": OPEN, "move": "3,3,u"}, "3,3 is occupied"),
        ("record", {"start": OPEN, "a": "x", "b": "y"}, "only a finished game"),
    ],
)
def test_bad_input_names_its_cause(ask, path, body, cause):
    assert cause in ask(path, **body)["error"]


def test_an_analysis_takes_as_view_when_b_is_to_move(ask):
    best = ask("analyse", position=".r../..d./..r./..r.:3,3:0,0:b")["lines"][0]
    assert (best["moves"], best["proven"], best["prospects"]) == (["1,1,r"], "b", 0)


def test_every_agent_on_offer_moves(ask):
    position = Position.parse(".r../..d./..r./..r.:0,0:3,3:a")
    moves = {ask("move", position=str(position), agent=agent).get("move") for agent in ask("agents")["agents"]}
    assert moves <= set(map(str, position.legal_moves()))


def test_a_frame_counts_the_steps_round_walls_and_the_other_pawn(ask):
    (frame,) = ask("game", start="r...../....../....../....../....../......:0,0:2,0:a")["frames"]
    assert frame["steps"] == {"0,0": 0, "1,0": 1, "1,1": 2, "0,1": 3, "1,2": 3, "2,1": 3}
