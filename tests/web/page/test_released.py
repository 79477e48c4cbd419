"""What version 0.1.0 saved in the browser, and the addresses that it gave out."""

import json
from pathlib import Path

from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import NEARLY_OVER, OPEN, expect_position, press

STORAGE = json.loads((Path(__file__).parents[2] / "samples" / "browser-storage-1.json").read_text())
SAVED = Position.parse("....../.r..../....../....../...r../......:1,1:4,4:a").play("2,1,u").play("3,4,d")


def expect_every_option_on(page):
    expect(page.locator("#learn-sentence")).to_contain_text("6 leaves")
    for switch in ("MIN first", "Strict cuts", "Fail-hard"):
        expect(page.get_by_label(switch)).to_be_checked()
    expect(page.get_by_label("The order of the moves")).to_have_value("best")
    expect(page.locator(".node .leaf + .value")).to_have_text(["5", "3", "7", "1", "9", "2"])


def test_the_saved_game_position_tree_and_theme_open(new_page, address):
    items = [{"name": name, "value": value} for name, value in STORAGE.items()]
    page = new_page(storage_state={"origins": [{"origin": address[:-1], "localStorage": items}]})
    page.goto("/")
    expect_position(page, SAVED)
    expect(page.locator("#play .seat.b")).to_contain_text("Mirror")
    expect(page.locator("#play .moves button")).to_have_text(["12,1,u", "23,4,d"])
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.goto("/#analyse")
    expect_position(page, NEARLY_OVER)
    page.goto("/#learn")
    expect_every_option_on(page)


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
    page.goto(f"/#learn?game=colosseum&state={OPEN}&depth=1&width=2")
    expect_position(page, OPEN)
    press(page, "Last")
    expect(page.locator("#learn-sentence")).to_contain_text("2 of 2 leaves")
