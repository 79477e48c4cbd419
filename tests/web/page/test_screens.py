import pytest
from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import (
    OPEN,
    answer,
    fits_the_screen,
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
MISTAKE = {"ply": 0, "player": "a", "move": "1,1,u", "better": "1,1,r", "cost": 0.1, "note": "It loses."}


def expect_in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(f"{selector}:visible").first).to_be_in_viewport(ratio=0.99)
    assert fits_the_screen(page)


@pytest.mark.parametrize(("width", "height"), [(1366, 625), (390, 720), (844, 390)])
def test_the_board_and_every_message_are_in_sight(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto("/#play?position=nonsense")
    expect_in_sight(page, "#play-notice", ".board", "#play-tutorial", "#play-status", "#play .stepper")
    assert page.locator("#play-board").bounding_box()["height"] > 0.95 * min(width, height)
    press(page, "New game")
    expect_in_sight(page, ".board")

    answer(page, "analyse", {"error": "no engine here"})
    page.goto(f"/#analyse?position={Position.random(12, seed=1)}")
    page.locator("#analyse-position").fill("nonsense")
    press(page, "Load")
    expect(page.locator("#analyse-notice")).to_contain_text("4 fields")
    expect_in_sight(page, "#analyse-notice", ".board")

    mistakes = [MISTAKE | {"is_losing": is_losing} for is_losing in (True, *[False] * 5)]
    answer(page, "review", {"prospects": [0.5, 0], "mistakes": mistakes})
    visit(page, "Replay")
    upload(page, lines(FORFEIT, FORFEIT).encode()[:-9])
    expect(page.locator("#replay-result")).to_have_text("A wins by forfeit: at move 2, B crashed (KeyError: 7).")
    expect_in_sight(page, "#replay-notice", ".board", "#replay-result", "#replay-mistakes i", "#replay .stepper")

    visit(page, "Learn")
    expect_in_sight(page, ".tree", "#learn-sentence", "#learn-stepper")
    load_tree(page, "[[1, 2")
    expect_in_sight(page, "#learn-notice")
