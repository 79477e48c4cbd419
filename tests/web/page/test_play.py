import json
import re

import pytest
from playwright.sync_api import expect

from colosseum_survival import Position
from colosseum_survival.rules import cells_of
from tests.web.page.actions import (
    NEARLY_OVER,
    OPEN,
    board,
    click_move,
    expect_position,
    fits_the_screen,
    press,
    shown,
    start,
)


def test_a_whole_game_by_clicks(page):
    page.goto("/")
    expect(board(page)).to_have_attribute("data-turn", "a")
    page.locator("#play-size").select_option("4")
    expect(board(page)).to_have_attribute("data-position", re.compile("^.{4}/"))
    first, moves = shown(page), page.locator("#play .moves button")
    while not (position := shown(page)).is_over():
        in_reach = board(page).locator("[data-cell]").evaluate_all("all => all.map(cell => cell.dataset.cell)")
        assert in_reach == [f"{row},{col}" for row, col in cells_of(position.reach())]
        played = moves.count()
        click_move(page, position.legal_moves()[0])
        expect(moves.nth(played)).to_be_visible()
        expect(page.locator("#play-status")).to_have_text(re.compile("Your move|win|tie"))

    winner, cells = position.outcome()
    expect(page.locator("#play-status")).to_contain_text(f"{max(cells)} to {min(cells)}" if winner else "A tie")
    assert [board(page).locator(f".zone.{side}").get_attribute("d").count("M") for side in "ab"] == list(cells)
    with page.expect_download() as download:
        press(page, "Save the record")
    record = json.loads(download.value.path().read_text())
    assert (record["start"], record["a"], record["cells"]) == (str(first), "human", list(cells))


def test_a_reload_keeps_the_game_and_undo_takes_back_the_reply_too(page):
    start(page, "....../" * 5 + "......:2,2:5,5:a", "Random walk")
    page.route("**/api/move", lambda route: route.fulfill(json={"move": "4,4,l"}))
    first = shown(page)
    click_move(page, "2,1,u")
    expect_position(page, later := first.play("2,1,u").play("4,4,l"))
    expect(board(page).locator(".new-wall.b")).to_have_attribute("d", "M400 403v94")
    page.reload()
    expect_position(page, later)
    expect(page.locator("#play-seats")).to_contain_text("Random walk")
    press(page, "Undo")
    expect_position(page, first)


def test_a_click_is_drawn_before_the_server_answers(page):
    start(page, OPEN, "Random walk")
    page.route("**/api/game", lambda route: None)
    click_move(page, "1,1,r")
    expect(board(page).locator(".new-wall.a")).to_have_attribute("d", "M200 103v94")


def test_a_hint_wins_and_the_rematch_swaps_sides(page):
    start(page, NEARLY_OVER, "Level 8")
    press(page, "Hint")
    expect(board(page).locator("[data-advice]")).to_have_attribute("data-advice", "1,1,r")
    click_move(page, "1,1,r")
    expect(page.locator("#play-status")).to_have_text("You win, 10 to 6")
    press(page, "Rematch")
    expect(page.locator("#play-status")).to_have_text("Level 8 wins, 10 to 6")


def test_two_agents_can_be_watched_and_paused(page):
    start(page, "....../" * 5 + "......:2,2:3,3:a", "Level 3")
    page.get_by_label("Watch").check()
    expect(page.locator("#play .moves button").nth(1)).to_be_visible()
    press(page, "Pause")
    expect(page.locator("#play-status")).to_have_text("Paused")
    expect(board(page).locator("[data-cell]")).to_have_count(0)


def test_a_game_that_the_server_broke_off_can_be_resumed(page):
    start(page, OPEN, "Random walk")
    page.route("**/api/move", lambda route: route.fulfill(json={"error": "gone away"}), times=1)
    click_move(page, "1,1,r")
    expect(page.locator("#play-notice")).to_have_text("Gone away")
    press(page, "Resume")
    expect(page.locator("#play .moves button")).to_have_count(2)


def test_by_keyboard(page):
    start(page, OPEN, "Another person")
    board(page).focus()
    for key in ("ArrowDown", "Enter", "Escape", "ArrowRight", "Enter", "ArrowLeft"):
        page.keyboard.press(key)
    expect_position(page, Position.parse(OPEN).play("1,1,l"))
    page.keyboard.press("u")
    expect_position(page, OPEN)


def test_by_touch_at_phone_width(phone):
    start(phone, position := Position.random(12, seed=1), "Another person")
    move = position.legal_moves()[0]
    board(phone).locator(f'[data-cell="{move.row},{move.col}"]').tap()
    phone.get_by_role("button", name=f"Wall {move.side.name.lower()}").tap()
    expect_position(phone, position.play(move))
    assert fits_the_screen(phone)


def open_with_stored_game(page, stored):
    page.add_init_script(f"localStorage.setItem('colosseum.1.play', {json.dumps(json.dumps(stored))})")
    page.goto("/")
    expect(page.locator("#play-status")).to_contain_text("Your move")


@pytest.mark.parametrize(
    ("stored", "resumes"),
    [
        ({"start": OPEN, "moves": ["1,1,l"], "players": {"a": "random", "b": "human"}}, True),
        ({"start": OPEN, "moves": ["3,3,l"], "players": {"a": "random", "b": "human"}}, False),
        ({"start": OPEN, "moves": ["1,1,l"], "players": {"a": "gone", "b": "human"}}, True),
    ],
)
def test_a_stored_game_opens_and_a_broken_one_gives_way_to_a_new_game(page, stored, resumes):
    open_with_stored_game(page, stored)
    assert (shown(page) == Position.parse(OPEN).play("1,1,l")) == resumes


def test_the_usual_opponent_moves_for_a_stored_player_that_is_no_longer_offered(page):
    stored = {"start": OPEN, "moves": [], "players": {"a": "gone", "b": "human"}}
    open_with_stored_game(page, stored)
    start_position = Position.parse(OPEN)
    assert shown(page) in [start_position.play(move) for move in start_position.legal_moves()]


def test_a_bad_position_in_the_address_is_explained_beside_a_game(page):
    page.goto("/#play?position=nonsense")
    expect(page.get_by_role("alert").filter(has_text="4 fields")).to_be_visible()
    expect(page.locator("#play-status")).to_contain_text("Your move")
