"""Positions as their players write them, and sound play from them."""

from pathlib import Path
from random import Random

import pytest

from colosseum_survival.errors import InputError
from colosseum_survival.games import load_game
from colosseum_survival.games.chess_endings import NO_MATE, plies_to_mate
from colosseum_survival.games.chess_eval import capture_gain
from colosseum_survival.games.fen import squares
from colosseum_survival.games.openspiel import OpenSpielGame
from colosseum_survival.search import alphabeta, minimax, search
from tests.games.test_openspiel import random_states

SAMPLES = Path(__file__).parents[1] / "samples" / "games"
BACK_RANK = "6k1/5ppp/8/8/8/8/8/1R2K3"
OTHELLO_START = "-" * 27 + "OX------XO" + "-" * 27
PGN = """[Event "Club night; round 2"]
[Site "https://example.org/a/b/c/d"]
[Result "1/2-1/2"]

1.e4 {best by (a) test; 1-0} 1...e5 $1 (1... c5 2. Nf3 (2. c3)) 2. Ngf3!? ; e4 was weak
Nc6 3. B-c4 +/= Bf8-c5 4. 0-0 1/2-1/2"""


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "file", "move"),
    [
        ("chess", "epd.txt", "Rb8#"),
        ("chess", "game.pgn", "Qh4#"),
        ("othello", "othello-margin.txt", "b1"),
        ("othello", "othello-board.txt", "b1"),
    ],
)
def test_the_best_move_from_a_file(colosseum, name, file, move):
    assert colosseum("search", name, SAMPLES / file, "--json").json["move"] == move


@pytest.mark.parametrize(
    ("name", "clean", "texts"),
    [
        ("chess", "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", [PGN, "1. e4; e5; 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. e1g1"]),
        (
            "chess",
            "e4 e5",
            ["position startpos moves e2e4 e7e5", "1. e4 e5 ; the open game", "1. e4 1. ... e5 *", "1 e4 e5"],
        ),
        ("chess", "e4 a6 e5 d5 exd6 b6 dxc7 b5 cxb8=N", ["1.e4 a6 2.e5 d5 3.exd6ep b6 4.dc7 b5 5.cxb8(N)"]),
        (
            "chess",
            f"{BACK_RANK} b - - 0 1",
            [
                f'{BACK_RANK} b - - am h6; c0 "a; b";',
                f"Black to move and lose in 2\n{BACK_RANK}",
                f'[FEN "{BACK_RANK} b"]\n*',
            ],
        ),
        ("chess", f"{BACK_RANK} w - - 7 1", [f"{BACK_RANK} w - - hmvc 7; bm Rb8#;"]),
        (
            "chess",
            f"position fen {BACK_RANK} w - - 0 1 moves b1b2",
            [f'[SetUp "1"]\n[FEN "{BACK_RANK} w - - 0 1"]\n\n1. Rb2', f"{BACK_RANK} w - - 0 1\n1. Rb2"],
        ),
        (
            "checkers",
            "e3d4 h6g5 c3b4 d6c5 b4d6 c7e5 e5c3",
            [
                sample("checkers-double-jump.txt"),
                "1. 10-15 21-17 2. 11-16 23-19 3. 16x23 27x18x11",
                "1. 10-15 21-17 2. 11-16 23-19 3. 16x23 27x11 1-0",
            ],
        ),
        (
            "othello",
            "f5 f6 d3 g5 h5 h4 f7 h6 pass c5",
            [
                sample("othello-unwritten-pass.txt"),
                "F5F6D3G5H5H4F7H6PAC5",
                "1. f5 f6 2. d3 g5 3. h5 h4 4. f7 h6 5. -- c5",
            ],
        ),
        ("othello", sample("othello-margin.txt"), [sample("othello-board.txt")]),
        (
            "othello",
            "d3c5f6",
            [
                sample("othello-board-then-moves.txt"),
                f"{OTHELLO_START} X\n1. d3 c5 2. f6",
                f"{OTHELLO_START} X; D3 C5 F6",
                f"Black to move\n{OTHELLO_START}\nmoves: d3, c5, f6",
                '[Event "Oxford box-room, 2.0"]\n1. d3 c5 2. f6',
            ],
        ),
        ("othello", "d3c5f6f5", [sample("othello.ggf"), sample("othello.ggf").replace("]", "]\n")]),
        (
            "checkers",
            "1. 11-15 23-19",
            [
                "B:W19,21,22,24-32:B1-10,12,15",
                "FEN: w:B1-10,12,15:W21-32.\n1... 23-19",
                '[GameType "21"]\n[FEN "B:W21-32:B1-12:H0:F1"]\n\n1. 11-15 {or W:W1:B2} 23-19 *',
                "B: W 21, 22, 23-32 : B1-12 11-15 23-19",
            ],
        ),
        ("tictactoe", "x...o...x", ["O to move\nx..\n.o.\n..x"]),
    ],
)
def test_a_state_reads_the_same_however_it_was_written_and_saved(name, clean, texts):
    game = load_game(name)
    for text in texts:
        for saved in (
            text,
            "\ufeff" + text.replace("\n", "\r\n"),
            f"Exercise 3, from the club\n\n{text}",
            f"# e4\n{text}",
        ):
            assert str(game.parse(saved)) == str(game.parse(clean)), saved


def test_checkers_numbers_its_squares_as_the_books_do():
    game = load_game("checkers")
    assert str(game.parse(sample("checkers-numeric.txt"))) == str(game.parse("e3f4 f6e5"))
    old_fourteenth = '[GameType "21"]\n1. 11-15 23-19 2. 8-11 {a} 22 - 17 3. 4-8 17-13 4. 15-18 24-20 *'
    assert len(game.parse(old_fourteenth).history()) == 8
    state = game.parse("1. 10-15 21-17 2. 11-16 23-19 3. 16x23")
    first = game.parse_move(state, "27x18")
    assert game.remark(state, (first, *game.moves(game.play(state, first))), None).endswith(": 27x18x11")


def test_a_checkers_problem_is_solved_from_its_fen(colosseum):
    out = colosseum("search", "checkers", SAMPLES / "checkers-problem.pdn", "--depth", 4).out
    assert "(the FEN's Black) to move" in out
    assert "called Black: 14x23x30 " in out


def test_checkers_from_a_fen_plays_as_it_does_in_openspiel():
    game, outcomes = load_game("checkers"), set()
    for rng in map(Random, range(30)):
        state, board = game.start(), game.parse("B:W21-32:B1-12")
        while (outcome := game.outcome(state)) is None:
            assert (game.key(board), game.moves(board), game.outcome(board)) == (
                game.key(state),
                game.moves(state),
                None,
            )
            move = rng.choice(game.moves(state))
            assert game.move_name(board, move) == game.move_name(state, move)
            state, board = game.play(state, move), game.play(board, move)
        assert game.outcome(board) == outcome
        outcomes.add(outcome)
    assert len(outcomes) == 3


def test_an_othello_diagram_plays_as_the_same_position_does_in_openspiel():
    game = load_game("othello")
    for state in (state for seed in range(3) for state in random_states(game, seed)):
        board = game.parse(str(state))
        assert (str(board), game.moves(board), game.outcome(board)) == (str(state), game.moves(state), None)
        mine, theirs = (game.play(each, game.moves(state)[-1]) for each in (board, state))
        assert (game.picture(mine), game.outcome(mine)) == (game.picture(theirs), game.outcome(theirs))


def test_othello_diagrams_in_other_hands():
    game, cells = load_game("othello"), sample("othello-board.txt")[:64]
    rows = "\n".join(cells[at : at + 8] for at in range(0, 64, 8))
    texts = [
        f"{cells} X; B1:+8; H3:+6;",
        f"{rows}\nBlack to move",
        rows.translate(str.maketrans("XO-", "BW.")) + "\nblack",
        rows.translate(str.maketrans("XO", "●○")) + "\nTurn: Black",
        cells.replace("X", "*") + " *",
    ]
    assert {str(game.parse(text)) for text in texts} == {str(game.parse(f"{cells} X"))}


def test_othello_plays_for_the_margin(colosseum):
    game = load_game("othello")
    state = game.parse(sample("othello-margin.txt"))
    values = [search(game, state, 20, moves=[game.parse_move(state, name)]).value for name in ("b1", "h3")]
    assert values == [10_008, 10_006]
    assert (
        "Black (x) wins by 8 discs" in colosseum("search", "othello", SAMPLES / "othello-board.txt", "--time", 60).out
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("chess", PGN + "\n\n" + PGN, "more than one game"),
        ("chess", "1. e4 e5 1-0 2. d4", "more than one game"),
        ("chess", sample("epd.txt") + "\n" + sample("epd.txt"), "2 positions"),
        ("chess", "1. e4 e5 2. a3 a6\n\n1. d4 d5", "more than one game"),
        ("chess", "1. e4 (1. d4 e5", "not closed"),
        ("chess", '[Variant "Atomic"]\n1. e4', "only standard"),
        ("chess", f"White to move\n{BACK_RANK} b", "says otherwise"),
        ("chess", "Opening: 1. e4 e5\n2. d4", "'Opening:' is not a legal move"),
        ("chess", "e4; e5; Nf9", "'Nf9'"),
        ("chess", "1. Nf3 e5 2. d3 e4 3. Nd2", "'Nd2' is not a legal move"),
        ("chess", "e4 " * 50_000, "too long"),
        ("checkers", "1. 11-15 22-33", "'22-33' is not a legal move"),
        ("chess", sample("chess960.pgn"), "Chess960"),
        ("chess", "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1", "Chess960"),
        ("chess", "2rkr3/8/8/8/8/8/8/3K4 w ce - 0 1", "Chess960"),
        ("checkers", "W:W31-50:B1-20", "squares are 1 to 32"),
        ("checkers", "W:W21,22:B1,21", "two pieces on square 21"),
        ("checkers", "W:W2,22:B1", "write K2"),
        ("checkers", "W:W21,22", "each side's squares"),
        ("checkers", "W:Wa1,c3:Bh8", "not a square's number"),
        ("checkers", "W:W21:B1\nB:W22:B2", "more than one position"),
        ("checkers", "1. 11-15 W:W21:B1", "FEN first"),
        ("checkers", "Black to move\nW:W21:B1", "says otherwise"),
        ("checkers", "B:W18,26 27,32:B1,14", "FEN|not a legal"),
        ("othello", sample("othello.ggf") * 2, "GGF must hold one game"),
        ("othello", sample("othello.ggf").replace("TY[8]", "TY[8a]"), "games in GGF"),
        ("othello", sample("othello.ggf").replace("Othello", "Amazons"), "games in GGF"),
        ("othello", OTHELLO_START + " d3", "whose turn"),
        ("othello", OTHELLO_START + " O d3", "'d3' is not a legal move"),
        ("checkers", '[GameType "20"]\n1. 32-28', "only English"),
        ("othello", sample("othello-board.txt")[:64], "whose turn"),
        ("othello", sample("othello-board.txt")[2:], "64 cells"),
        ("othello", "f5 pass", "'pass' is not a legal move"),
        ("tictactoe", "X to move\nx...o...x", "O's turn"),
    ],
    ids=lambda text: text[:20],
)
def test_what_could_be_misread_is_refused(name, text, cause):
    with pytest.raises(InputError, match=cause):
        load_game(name).parse(text)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("matrix_rps", "simultaneous moves"),
        ("kuhn_poker", "chance, and hidden information"),
        ("pig", "chance"),
        ("phantom_ttt", "hidden information"),
        ("chinese_checkers(players=3)", "3 players"),
        ("cliff_walking", "1 player"),
        ("hex(side=3)", "can't load"),
        ("hexx", "no game called"),
    ],
)
def test_a_game_that_minimax_can_not_play_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        OpenSpielGame(name)


@pytest.mark.parametrize("name", ["connect_four", "nim", "dots_and_boxes", "mancala", "hex(board_size=4)", "go"])
def test_the_moves_of_any_openspiel_game_read_back(name):
    game = load_game(name)
    *_, state = (state for state, _ in zip(random_states(game, 1), range(6), strict=False))
    assert game.parse(" ".join(game.line_names(game.start(), state.history()))).history() == state.history()


@pytest.mark.parametrize("run", [minimax, alphabeta, search])
def test_chess_sees_the_capture_that_lies_past_the_horizon(run):
    game = load_game("chess")
    state = game.parse("4k3/8/4p3/3p4/8/8/8/3QK3 w")
    found = run(game, state, 1)
    assert game.move_name(state, found.move) != "Qxd5"
    assert 600 < found.value < 750


@pytest.mark.parametrize(
    ("board", "least", "most"),
    [
        ("4k3/8/8/3p4/8/8/8/3QK3", 100, 150),  # a pawn for nothing
        ("4k3/8/4p3/3p4/8/8/8/3QK3", 0, 0),  # it is guarded
        ("3rk3/8/8/3p4/8/8/3R4/3RK3", 100, 150),  # the second rook backs up the first
        ("4r1k1/8/8/1q6/8/8/4B3/4K3", 0, 0),  # the bishop is pinned
        ("4k3/P7/8/8/8/8/8/4K3", 750, 800),
    ],
)
def test_what_white_gains_by_captures(board, least, most):
    assert least <= capture_gain(list(squares(board).replace("/", "")), True, -9999, 9999) <= most


def test_the_longest_mates_are_the_known_ones():
    assert [(plies_to_mate(piece)[0] % NO_MATE).max() for piece in "QR"] == [2 * 10 - 1, 2 * 16 - 1]


@pytest.mark.parametrize(
    ("fen", "sign"),
    [
        ("8/8/8/4k3/8/8/8/KQ6 w", 1),
        ("8/8/8/4k3/8/8/8/KR6 b", 1),
        ("7k/r7/8/8/3K4/8/8/8 b", -1),
        ("8/8/8/4k3/8/8/P7/KRB5 w", 1),
    ],
)
def test_a_queen_or_a_rook_mates_a_bare_king(fen, sign):
    game, rng = load_game("chess"), Random(1)
    state = game.parse(fen)
    while game.outcome(state) is None:
        state = game.play(state, search(game, state, 2, seed=rng.getrandbits(32)).move)
    assert game.outcome(state) == sign * game.decisive
    assert len(state.history()) <= 32
