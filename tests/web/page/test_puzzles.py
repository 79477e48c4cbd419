import re

from playwright.sync_api import expect

from colosseum_survival.reasons.tactics import win_at_once
from colosseum_survival.studies.puzzles import shipped_puzzles, solution
from tests.web.page.actions import (
    OPEN,
    WON,
    board,
    click_move,
    expect_in_sight,
    expect_position,
    lines,
    play_a_move,
    press,
    shown,
    start,
    visit,
)

MISSED = ".r../..d./..r./..r.:0,0:1,3:a"


def play_it_out(page, move):
    title = page.locator("#puzzles-coach h3")
    while True:
        click_move(page, move)
        expect(title).to_contain_text(re.compile(f"{move} keeps the win|Solved"))
        if shown(page).is_over():
            return
        move = solution(shown(page)).move


def test_the_puzzles_come_in_order_and_progress_is_remembered(screen):
    first, second, *others = shipped_puzzles()
    screen.goto("/#puzzles")
    expect_position(screen, first.position)
    expect_in_sight(screen, ".board", "#puzzles-coach")
    play_it_out(screen, first.solutions[0])
    press(screen, "Next puzzle")
    expect_position(screen, second.position)
    screen.goto("/")
    visit(screen, "Puzzles")
    expect_position(screen, second.position)
    expect(screen.locator("#puzzles-count")).to_have_text(f"1 of {2 + len(others)} solved")
    press(screen, "Puzzle 1, solved")
    expect_position(screen, first.position)
    expect_in_sight(screen, "#puzzles-coach")


def test_a_wrong_move_is_refuted_and_any_winning_move_is_played_out(screen):
    puzzle = next(each for each in shipped_puzzles() if each.length == 2 and len(each.solutions) > 1)
    position = puzzle.position
    afters = {move: position.play(move) for move in position.legal_moves()}
    wrong = next(move for move, after in afters.items() if not after.is_over() and win_at_once(after))
    screen.goto(f"/#puzzles?position={position}")
    expect_position(screen, position)
    click_move(screen, wrong)
    expect(screen.locator("#puzzles-coach")).to_contain_text(f"{wrong} does not win")
    expect(board(screen).locator(".zone")).to_have_count(2)
    assert shown(screen).outcome().winner not in (None, position.turn)
    press(screen, "Try again")
    expect_position(screen, position)
    play_it_out(screen, puzzle.solutions[-1])
    assert shown(screen).outcome().winner == position.turn


def test_a_solution_that_was_shown_does_not_count_even_after_a_reload(page):
    first = shipped_puzzles()[0]
    page.goto(f"/#puzzles?position={OPEN}")
    expect(page.locator("#puzzles-notice")).to_contain_text("not among the puzzles")
    expect_position(page, first.position)
    page.keyboard.press("H")
    expect(page.locator("#puzzles-coach")).to_contain_text(re.compile("goes to [0-9],[0-9]"))
    expect(board(page).locator(".lit-cell")).to_have_count(1)
    press(page, "Solution")
    expect(board(page).locator(".zone")).to_have_count(2)
    page.reload()
    play_it_out(page, first.solutions[0])
    expect(page.get_by_role("button", name="Puzzle 1, tried")).to_be_visible()


def test_puzzles_are_found_in_the_games_of_play_and_of_a_file(screen):
    start(screen, MISSED, "Another person")
    play_a_move(screen, "0,0,r")
    visit(screen, "Puzzles")
    screen.get_by_label("My games").check()
    expect_position(screen, MISSED)
    play_it_out(screen, "1,1,r")
    expect(screen.locator("#puzzles-coach")).to_contain_text("In the game, 0,0,r was played.")

    games = lines(WON | {"start": MISSED}, WON | {"start": MISSED.replace("0,0", "1,0"), "moves": ["0,0,r", "9,9,r"]})
    screen.get_by_label("Records to find").set_input_files(
        {"name": "g.jsonl", "mimeType": "", "buffer": games.encode()}
    )
    expect(screen.locator("#puzzles-search")).to_have_text("Found 1 new puzzle in 2 games.")
    screen.reload()
    expect(screen.locator("#puzzles-count")).to_have_text("1 of 2 solved")
