import re

import pytest
from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import (
    OPEN,
    answer,
    expect_in_sight,
    lines,
    load_tree,
    press,
    upload,
    visit,
)

FORFEIT = {
    "a": "x",
    "b": "y",
    "start": OPEN,
    "moves": ["1,1,u"],
    "winner": "a",
    "faults": [{"ply": 1, "player": "b", "kind": "crash", "detail": "Traceback\nKeyError: 7"}],
}


@pytest.mark.parametrize(("width", "height"), [(1366, 625), (390, 720), (844, 390), (568, 270)])
def test_the_board_and_every_message_are_in_sight(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto("/#play?position=nonsense")
    expect_in_sight(page, "#play-notice", ".board", "#play-status")
    press(page, "Dismiss")
    expect_in_sight(page, "#play-tutorial", *["#play .stepper"] * (height > 300))
    assert page.locator("#play-board").bounding_box()["height"] > 0.93 * min(width, height)
    page.get_by_label("Opponent").scroll_into_view_if_needed()
    expect_in_sight(page, ".board", "#play-status")
    press(page, "New game")
    expect_in_sight(page, ".board", "#play-status", "#play-hint")

    answer(page, "analyse", {"error": "no engine here"})
    page.goto(f"/#analyse?position={Position.random(12, seed=1)}")
    page.locator("#analyse-position").fill("nonsense")
    press(page, "Load")
    expect(page.locator("#analyse-notice")).to_contain_text("4 fields")
    expect_in_sight(page, "#analyse-notice", ".board")

    visit(page, "Replay")
    upload(page, lines(FORFEIT, FORFEIT).encode()[:-9])
    expect(page.locator("#replay-result")).to_have_text("A wins by forfeit: at move 2, B crashed (KeyError: 7).")
    expect_in_sight(page, "#replay-notice", ".board", "#replay-coach h3", "#replay .stepper")

    visit(page, "Puzzles")
    expect_in_sight(page, ".board", "#puzzles-coach")

    visit(page, "Learn")
    expect_in_sight(page, ".tree" if height > 300 else "#learn-tree", "#learn-stepper", "#learn-sentence")
    load_tree(page, "[[1, 2")
    expect_in_sight(page, "#learn-notice")


def test_a_list_shows_on_which_side_it_has_more(screen):
    answer(screen, "review", {"error": "no engine here"})
    screen.goto("/#replay")
    press(screen, "Try a sample")
    moves = screen.locator("#replay .moves")
    expect(moves).to_have_class("moves scrolls more-below")
    expect(moves).to_have_css("mask-image", re.compile("gradient"))
    screen.keyboard.press("End")
    expect(moves).to_have_class("moves scrolls more-above")
