"""What the releases saved in the browser, and the addresses that they gave out."""

import json
from pathlib import Path

from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import NEARLY_OVER, OPEN, expect_position, listed, open_with, press, visit

SAMPLES = Path(__file__).parents[2] / "samples"
SAVED = Position.parse("....../.r..../....../....../...r../......:1,1:4,4:a").play("2,1,u").play("3,4,d")


def expect_every_option_on(page):
    expect(page.locator("#learn-sentence")).to_contain_text("6 leaves")
    for switch in ("MIN first", "Strict cuts", "Fail-hard"):
        expect(page.get_by_label(switch)).to_be_checked()
    expect(page.get_by_label("The order of the moves")).to_have_value("best")
    expect(page.locator(".node .leaf + .value")).to_have_text(["5", "3", "7", "1", "9", "2"])


def expect_the_game_position_tree_and_theme(page):
    expect_position(page, SAVED)
    expect(page.locator("#play .seat.b")).to_contain_text("Mirror")
    expect(page.locator("#play .moves button")).to_have_text(["12,1,u", "23,4,d"])
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.goto("/#analyse")
    expect_position(page, NEARLY_OVER)
    page.goto("/#learn")
    expect_every_option_on(page)


def test_what_the_first_release_saved_opens(page):
    open_with(page, localStorage=json.loads((SAMPLES / "browser-storage-1.json").read_text()))
    expect_the_game_position_tree_and_theme(page)


def test_what_the_second_release_saved_opens(page):
    open_with(page, **json.loads((SAMPLES / "browser-storage-2.json").read_text()))
    expect_the_game_position_tree_and_theme(page)
    page.get_by_label("Practise").check()
    expect(page.get_by_label("Value of A")).to_have_value("5")
    expect(page.get_by_label("Cut the branch to D")).to_have_attribute("aria-pressed", "true")
    visit(page, "Replay")
    expect_position(page, Position.parse(NEARLY_OVER).play("1,1,r"))
    expect(page.locator("#replay-seats")).to_contain_text("second")
    visit(page, "Analyse")
    expect(page.locator("#analyse .moves button")).to_have_text(["10,0,r"])
    listed(page, "Earlier lines").get_by_role("button", name="ending 1,1,r").click()
    expect_position(page, Position.parse(OPEN).play("1,1,r"))
    visit(page, "Play")
    expect(page.get_by_label("How to play")).not_to_be_checked()
    expect(rows := listed(page, "Past games")).to_contain_text(["2 moves", "1 move"])
    rows.get_by_role("button", name="1 move").click()
    expect_position(page, Position.parse(OPEN).play("1,1,l"))


def test_every_address_opens_what_it_names(page):
    page.goto(f"/#play?position={OPEN}")
    expect_position(page, OPEN)
    page.goto(f"/#analyse?position={NEARLY_OVER}")
    expect_position(page, NEARLY_OVER)
    page.goto("/#replay")
    expect(page.get_by_role("button", name="Try a sample")).to_be_visible()
    page.goto("/#learn?tree=3+5+2+9+1+7&branching=3,2&root=min&order=best&strict=1&fail_hard=1")
    expect_every_option_on(page)
    page.goto("/#learn?game=tictactoe&state=x...o...x&depth=2&width=3&root=min")
    expect(page.locator("#learn-sentence")).to_contain_text("9 leaves")
    page.goto("/#learn?tree=[[1,2],[3,4]]&order=worst&mode=practice")
    expect(page.get_by_label("Value of A")).to_be_visible()
    page.goto(f"/#learn?game=colosseum&state={OPEN}&depth=1&width=2")
    expect_position(page, OPEN)
    press(page, "Last")
    expect(page.locator("#learn-sentence")).to_contain_text("2 of 2 leaves")
