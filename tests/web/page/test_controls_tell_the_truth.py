import json
import queue

from playwright.sync_api import expect

from colosseum_survival.rules import Move
from tests.web.page.actions import (
    NEARLY_OVER,
    OPEN,
    TEXTBOOK,
    WON,
    answer,
    click_move,
    lines,
    load_tree,
    middle,
    press,
    start,
    upload,
)


def test_the_form_names_who_is_playing_and_the_record_who_played(page):
    answer(page, "move", {"move": "2,3,d"}, times=1)
    start(page, NEARLY_OVER, "Mirror")
    click_move(page, "0,0,r")
    expect(page.locator("#play .moves button")).to_have_count(2)
    page.get_by_label("Opponent").select_option(label="Minimax")
    expect(page.locator("#play .seat.b")).to_contain_text("Minimax")

    answer(page, "move", {"error": "not now"})
    page.get_by_label("Watch").check()
    page.get_by_label("Agent A").select_option(label="Level 1")
    expect(page.locator("#play .seat span:not(.badge)")).to_have_text(["Level 1", "Minimax"])
    expect(page.locator("#play-status")).to_have_text("Paused")
    answer(page, "move", {"move": "1,1,r"})
    press(page, "Resume")
    with page.expect_response("**/api/record") as saved:
        press(page, "Save the record")
    record = json.loads(saved.value.json()["text"])
    assert (record["a"], record["b"]) == ("human then engine:level=1", "mirror")


def test_learns_controls_describe_the_tree_that_is_shown(page):
    page.goto("/#learn?tree=1+2+3+4+5+6&branching=2,3")
    sentence, strict = page.locator("#learn-sentence"), page.get_by_label("Strict cuts")
    expect(sentence).to_contain_text("6 leaves")
    load_tree(page, "Minimax, exercise 2\n" + TEXTBOOK)
    expect(sentence).to_contain_text("9 leaves")
    expect(page.get_by_label("Branching")).to_have_value("")
    expect(page.get_by_label("MAX first")).to_be_checked()

    load_tree(page, "[[1, 2")
    expect(page.locator("#learn-notice")).to_be_visible()
    answer(page, "trace", times=1)
    strict.click()
    expect(page.locator("#learn-notice")).to_contain_text("does not answer")
    expect(strict).not_to_be_checked()
    strict.check()
    expect(page.locator("#learn-code")).to_contain_text("if α > β")
    expect(sentence).to_contain_text("9 leaves")

    page.get_by_label("The order of the moves").select_option("best")
    page.get_by_label("Generate").check()
    page.get_by_label("Levels").fill("3")
    page.get_by_label("Nothing can be cut").check()
    press(page, "Make a tree")
    expect(sentence).to_contain_text("27 leaves")
    expect(page.get_by_role("button", name="Next cut")).to_be_disabled()
    expect(page.get_by_label("Nothing can be cut")).to_be_checked()
    page.get_by_label("The order of the moves").select_option("best")
    expect(page.get_by_label("Nothing can be cut")).not_to_be_checked()


def test_a_review_is_said_to_run_only_while_it_does(page):
    answer(page, "review", {"error": "not now"}, times=1)
    page.goto("/#replay")
    upload(page, lines(WON).encode())
    press(page, "The review stopped. Start it again")
    upload(page, b"no games here")
    expect(page.locator("#replay-notice")).to_contain_text("not a file of game records")
    expect(page.locator("#replay-mistakes")).to_have_text("No move cost its player much.")


def test_the_line_that_is_aimed_at_stays_and_the_best_is_always_listed(page, monkeypatch):
    from colosseum_survival.engine import Engine, Result

    orders = queue.Queue()

    def analyse(self, position, lines, seconds, stop, on_progress):
        for depth in (1, 2):
            results = [Result(move, 0.0, depth, 1, 1.0, (move,), None, 0.27) for move in map(Move.parse, orders.get())]
            on_progress(results)
        return results

    monkeypatch.setattr(Engine, "analyse", analyse)
    moves, ranks = page.locator("#analyse-lines button"), page.locator("#analyse-lines .rank")
    try:
        page.clock.install()
        page.goto(f"/#analyse?position={OPEN}")
        orders.put(["0,0,r", "0,1,r", "1,1,r"])
        moves.first.wait_for()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        page.mouse.move(*middle(moves.first))
    finally:
        orders.put(second := ["0,2,r", "1,1,r", "1,0,r"])
    expect(ranks).to_have_text(["–", "1", "2"])
    expect(moves).to_have_text(["0,0,r", "0,2,r", "1,1,r"])
    page.clock.run_for(1500)  # while the pointer rests
    expect(moves).to_have_text(second)
    expect(page.locator("#analyse-score")).to_have_text("B 73%")
