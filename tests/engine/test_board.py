"""The kernels' rules, held to `rules` and to the course's own answers."""

import pytest
from hypothesis import given

from colosseum_survival import Move, Position
from colosseum_survival.engine.board import rules as board
from colosseum_survival.engine.board.node import NO_MOVE, decode, encode, place
from colosseum_survival.engine.board.perft import perft
from colosseum_survival.engine.common.worker import SearchNode, Worker
from colosseum_survival.engine.lowlevel.jit import entry
from tests.helpers import cases, positions


@entry
def prepare(node: SearchNode) -> None:
    if node.ply == 0:
        board.prepare_root(node)
    board.find_reach(node)
    board.list_moves(node)
    node.killer = board.best_ending(node)[0]


@entry
def play(node: SearchNode, move: int) -> bool:
    return board.play(node, move, node + 1)


def stack_at(position):
    stack = Worker.new().stack
    place(stack[0], position)
    prepare(stack[0])
    return stack


def moves_at(node):
    return sorted(map(decode, node.moves[: node.move_count]))


def live_edges(node):
    return bytes(node.east), bytes(node.south), node.area


def margin(position, move):
    outcome = position.play_unchecked(move).outcome()
    return outcome and (outcome.cells[0] - outcome.cells[1]) * (1 if position.turn == "a" else -1)


def test_moves_match_the_course():
    for case in cases("moves.jsonl"):
        assert " ".join(map(str, moves_at(stack_at(Position.parse(case["position"]))[0]))) == case["moves"]


@pytest.mark.parametrize("case", cases("games.jsonl"))
def test_games_end_as_in_the_course(case):
    position, moves = Position.parse(case["start"]), [Move.parse(move) for move in case["moves"].split()]
    stack = stack_at(position)
    for ply, move in enumerate(moves):
        prepare(stack[ply])
        assert live_edges(stack[ply]) == live_edges(stack_at(position)[0])
        assert moves_at(stack[ply]) == position.legal_moves()
        assert play(stack[ply], encode(move)) == (ply == len(moves) - 1)
        position = position.play(move)
    loser_or_winner = stack[len(moves)].area
    cells = [loser_or_winner, stack[len(moves) - 1].area - loser_or_winner]
    assert (cells if position.turn == "a" else cells[::-1]) == case["cells"]


@pytest.mark.parametrize("case", cases("perft.jsonl"))
def test_perft(case):
    position = Position.parse(case["position"])
    assert [perft(position, depth) for depth in range(len(case["perft"]) + 1)] == [1, *case["perft"]]


@given(positions())
def test_moves_and_endings_follow_the_rules(position):
    root = stack_at(position)[0]
    assert moves_at(root) == position.legal_moves()
    margins = {move: margin(position, move) for move in position.legal_moves()}
    assert {move: play(root, encode(move)) for move in margins} == {m: v is not None for m, v in margins.items()}
    best = max((value for value in margins.values() if value is not None), default=-1)
    assert root.killer == NO_MOVE if best < 0 else margins[decode(root.killer)] == best
