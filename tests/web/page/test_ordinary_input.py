from playwright.sync_api import expect

from colosseum_survival.games.trees import random_tree
from tests.web.page.actions import (
    NEARLY_OVER,
    NO_MISTAKES,
    OPEN,
    TEXTBOOK,
    WON,
    answer,
    board,
    expect_position,
    lines,
    load_tree,
    press,
    upload,
    visit,
)


def paste(field, text=None):
    """By the keys and the clipboard, with the caret amid what is there. With no text, what was last copied."""
    page = field.page
    if text:
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.click()
    page.keyboard.press("ControlOrMeta+v")


def test_a_paste_replaces_the_text_and_may_be_one_of_our_addresses(clipboard_page):
    page = clipboard_page
    answer(page, "analyse", {"error": "no engine here"})
    page.goto(f"/#analyse?position={OPEN}")
    expect_position(page, OPEN)
    press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    field = page.locator("#analyse-position")
    field.fill(NEARLY_OVER)
    press(page, "Load")
    expect_position(page, NEARLY_OVER)
    paste(field)
    expect_position(page, OPEN)
    paste(field, f"<http://localhost:9000/#play?position={NEARLY_OVER.replace('/', '%2F')}>\n")
    expect(field).to_have_value(NEARLY_OVER)
    paste(field, f"Position: {OPEN}\n")
    expect_position(page, OPEN)

    visit(page, "Learn")
    sentence, field = page.locator("#learn-sentence"), page.get_by_label("The tree", exact=True)
    expect(sentence).to_contain_text("12 leaves")
    paste(field, "[1/3, 2/3]")
    expect(page.locator(".node .leaf + .value")).to_have_text(["1/3", "2/3"])
    paste(field, f"http://localhost:9000/#analyse?position={NEARLY_OVER}")
    expect_position(page, NEARLY_OVER)


def test_a_link_is_read_in_any_letter_case_and_what_is_not_understood_is_named(page):
    answer(page, "analyse", {"error": "no engine here"})
    page.goto(f"/#Analyse?Position={OPEN}")
    expect_position(page, OPEN)
    page.goto(f"/#play?pos={OPEN}")
    expect(page.locator("#play-notice")).to_contain_text('"pos" is not understood')
    page.goto(f"/#analyze?position={OPEN}")
    expect(page.locator("#play-notice")).to_contain_text('no view "analyze"')


def test_a_link_carries_a_large_tree_and_practise(clipboard_page, new_page):
    page = clipboard_page
    page.goto("/#learn")
    expect(page.locator("#learn-sentence")).to_contain_text("12 leaves")
    load_tree(page, tree := str(random_tree(2, 2, seed=1)) + " " * 3000)
    expect(page.locator("#learn-sentence")).to_contain_text("4 leaves")
    page.get_by_label("Practise").check()
    press(page, "Copy link")
    paste(field := page.get_by_label("Value of A"))
    assert page.url.startswith(field.input_value())
    (other := new_page()).goto(page.url)
    expect(other.get_by_label("Value of A")).to_be_visible()
    expect(other.get_by_label("The tree", exact=True)).to_have_value(tree)


def test_a_diagrams_name_says_how_far_it_is_solved(page):
    page.goto(f"/#learn?tree={TEXTBOOK}&strict=1")
    expect(page.locator("#learn-sentence")).to_contain_text("9 leaves")
    for key, name in {"Home": "bare", "ArrowRight": "step-1-strict", "End": "solved-strict"}.items():
        page.keyboard.press(key)
        with page.expect_download() as download:
            press(page, "Save the diagram")
        assert download.value.suggested_filename == f"alpha-beta-{name}.svg"


def test_moves_may_be_spelled_any_way_and_a_result_is_checked_against_them(page):
    unfinished = {"moves": ["0,0,r"]}
    results = [
        ({"moves": ["1,1,1"]}, "A wins, 10 to 6."),
        ({"moves": ["(1, 1), Right"], "cells": None}, "A wins, 10 to 6."),
        ({"winner": "b"}, 'The record contradicts itself: "winner" is "b", but "cells" gives A 10 and B 6.'),
        (unfinished, "The record contradicts itself: its moves do not end the game, and no fault forfeits it."),
        (unfinished | {"cells": None, "ending": "resigned"}, "A wins: B resigned."),
        (unfinished | {"cells": None, "winner": None, "ending": "unfinished"}, "The game was left unfinished."),
        (unfinished | {"cells": None}, "A wins by forfeit: the record gives no reason."),
    ]
    answer(page, "review", NO_MISTAKES)
    page.goto("/#replay")
    upload(page, lines(*(WON | changes for changes, _ in results)).encode())
    press(page, "Last")
    expect(page.locator("#replay .moves button")).to_have_text(["11,1,r"])
    expect(board(page).locator(".new-wall")).to_have_attribute("d", "M200 103v94")
    for index, (_, result) in enumerate(results):
        page.locator("#replay-game").select_option(index=index)
        expect(page.locator("#replay-result")).to_have_text(result)
