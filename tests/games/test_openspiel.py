import sys
from contextlib import suppress
from random import Random

import pytest

from colosseum_survival.errors import InputError
from colosseum_survival.games import load_game
from colosseum_survival.games.trees import game_tree
from colosseum_survival.search import ALGORITHMS, alphabeta, minimax, search, trace

pytest.importorskip("pyspiel", reason="chess, checkers and Othello need the extra `games`")

MATE_IN_TWO = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def perft(game, state, depth):
    """A turn is all that a player does before the other moves."""
    if depth == 0:
        return 1
    children = (game.play(state, move) for move in game.moves(state))
    return sum(perft(game, c, depth - (game.max_to_move(c) != game.max_to_move(state))) for c in children)


def random_states(game, seed):
    rng, state = Random(seed), game.start()
    while game.outcome(state) is None:
        yield state
        state = game.play(state, rng.choice(game.moves(state)))


@pytest.mark.parametrize(
    ("name", "counts"),
    [("checkers", [7, 49, 302, 1469, 7361]), ("chess", [20, 400, 8902]), ("othello", [4, 12, 56, 244])],
)
def test_perft(name, counts):
    game = load_game(name)
    assert [perft(game, game.start(), depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("fen", "line", "sign"),
    [(MATE_IN_TWO, ["Nf6+", "gxf6", "Bxf7#"], 1), ("6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - - 0 1", ["Rg1+"], -1)],
)
def test_chess_finds_a_mate_in_two_for_either_side(fen, line, sign):
    game = load_game("chess")
    found = search(game, state := game.parse(fen), 5)
    assert game.line_names(state, found.line)[: len(line)] == line
    assert (found.value, len(found.line), found.complete) == (sign * game.decisive, 3, True)


def test_captures_first_cuts_the_nodes_of_chess():
    game = load_game("chess")
    state = game.parse(KIWIPETE)
    plain = alphabeta(game, state, 3)
    hinted = search(game, state, 3, **ALGORITHMS["ordered"])
    game.hint = lambda state, move: 0
    unhinted = search(game, state, 3, **ALGORITHMS["ordered"])
    assert plain.value == hinted.value == unhinted.value
    assert hinted.nodes < min(plain.nodes, unhinted.nodes) * 0.75


@pytest.mark.parametrize("name", ["chess", "checkers", "othello"])
def test_the_start_is_level_and_every_algorithm_agrees(name):
    game = load_game(name)
    assert (game.evaluate(game.start()), game.max_to_move(game.start())) == (0, True)
    for state in list(random_states(game, 3))[5:70:13]:
        depth = 2 if name == "chess" else 3
        assert len({search(game, state, depth, **options).value for options in ALGORITHMS.values()}) == 1


def test_a_multi_jump_repeats_the_player_in_the_search_and_in_its_tree():
    game = load_game("checkers")
    state = next(
        state
        for seed in range(20)
        for state in random_states(game, seed)
        if any(game.play(state, move).current_player() == state.current_player() for move in game.moves(state))
    )
    tree = game_tree(game, state, 3)
    assert "(moves again)" in {node.move for node in tree.nodes}
    assert trace(tree).value == minimax(game, state, 3).value
    before = game.evaluate(state)
    assert all(move % 2 == (abs(game.evaluate(game.play(state, move)) - before) > 60) for move in game.moves(state))


def test_othello_passes():
    game = load_game("othello")
    state = game.parse("d3c3b3b2f5a3a1c1")
    assert game.move_name(state, search(game, state, 3).move) == "pass"


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        (
            "chess",
            [
                "1. e4 e5 2. Nf3",
                "e2e4, e7e5, nf3",
                '[FEN "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R B KQkq – 1 2"]',
            ],
        ),
        ("checkers", ["c3d4 b6c5 d4b6", "C3-D4, B6-C5, D4xB6"]),
        ("othello", ["f5 d6", "F5D6"]),
    ],
)
def test_a_state_reads_the_same_however_it_is_written(name, texts):
    game = load_game(name)
    assert len({str(game.parse(text)) for text in texts}) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8/8/8/8/8/8/8/8 w - - 0 1", "one king"),
        ("k7/8/8/8/8/8/K7", "8 ranks"),
        ("k7/8/8/8/8/8/8/K8", "rank 1"),
        ("k7/8/8/8/8/8/8/KR6 w KQ", "castling right K"),
        ("k7/8/8/3P4/8/8/8/KR6 w - e6", "en passant"),
        ("k7/8/8/8/8/8/8/RK6 w", "in check"),
        ("k7/1P6/8/8/8/8/8/1K6 w", "in check"),
        ("kP6/8/8/8/8/8/8/K7 w", "pawn"),
        ("k7/8/8/8/8/8/8/KR6 x", "side to move"),
        ("e4 e4", "at move 2"),
        ("f3 e5 g4 Qh4 a3", "over before move 5"),
    ],
)
def test_a_bad_chess_state_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        load_game("chess").parse(text)


def test_real_fens_are_accepted_and_mangled_ones_are_refused_or_searchable():
    game, rng = load_game("chess"), Random(1)
    for fen in map(str, random_states(game, 1)):
        assert str(game.parse(fen)) == fen
        for _ in range(4):
            at = rng.randrange(len(fen))
            with suppress(InputError):
                state = game.parse(fen[:at] + rng.choice("pnbrqkPNBRQK1w-/ ") + fen[at + 1 :])
                game.line_names(state, search(game, state, 1).line)


def test_without_openspiel_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(InputError, match=r'pip install "\.\[games\]"'):
        load_game("othello")
