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
    expect_in_sight,
    expect_position,
    fits_the_screen,
    listed,
    middle,
    open_with,
    play_a_move,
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


def test_two_agents_can_be_watched_and_stay_paused_through_a_reload(screen):
    start(screen, Position.random(12, seed=1), "Level 3")
    screen.get_by_label("Watch").check()
    expect((moves := screen.locator("#play .moves button")).nth(1)).to_be_visible()
    press(screen, "Pause")
    expect(screen.locator("#play-status")).to_have_text("Paused")
    expect(board(screen).locator("[data-cell]")).to_have_count(0)
    count = moves.count()
    screen.reload()
    expect(screen.locator("#play-status")).to_have_text("Paused")
    press(screen, "Resume")
    expect(moves.nth(count)).to_be_attached()


def test_the_agents_moves_take_away_no_click_and_no_focus(page):
    start(page, OPEN, "Another person")
    play_a_move(page, "1,1,l")
    start(page, position := Position.random(12, seed=1), "Level 3")
    page.get_by_label("Watch").check()
    moves, past_game = page.locator("#play .moves button"), listed(page, "Past games").get_by_role("button").first
    for control in (past_game, moves.first):
        control.focus()
        expect(moves.nth(moves.count())).to_be_attached()
        expect(control).to_be_focused()
    moves.first.hover()
    page.mouse.down()
    expect(moves.nth(moves.count())).to_be_attached()
    page.mouse.up()
    expect_position(page, position.play(moves.first.text_content()[1:]))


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
    page.keyboard.press("U")
    expect_position(page, OPEN)
    page.keyboard.press("H")
    expect(board(page).locator(".good[data-advice]")).to_have_count(1)


def test_by_touch_at_phone_width(touched):
    start(touched, position := Position.random(12, seed=1), "Another person")
    move = position.legal_moves()[0]
    board(touched).locator(f'[data-cell="{move.row},{move.col}"]').tap()
    touched.get_by_role("button", name=f"Wall {move.side.name.lower()}").tap()
    expect_position(touched, position.play(move))
    assert fits_the_screen(touched)


def test_the_second_half_of_a_double_tap_presses_nothing_else(touched):
    start(touched, OPEN, "Another person")
    play_a_move(touched, "1,1,l")
    board(touched).locator('[data-cell="2,2"]').tap()
    touched.evaluate("addEventListener('click', ({target}) => (window.clicks ??= []).push(target.closest('button')))")
    # Whatever lies under the button, and however busy this machine is.
    touched.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")
    point = middle(touched.get_by_role("button", name="Wall up"))
    for _ in range(2):
        touched.touchscreen.tap(*point)
    expect_position(touched, Position.parse(OPEN).play("1,1,l").play("2,2,u"))
    assert touched.evaluate("clicks.map((button) => button?.ariaLabel)") == ["Wall up"]


def test_an_earlier_position_offers_the_way_back_and_the_result_is_in_sight(screen):
    start(screen, NEARLY_OVER, "Another person")
    play_a_move(screen, "0,0,r")
    press(screen, "First")
    press(screen, "Back to the game")
    play_a_move(screen, "2,3,d")
    screen.get_by_role("button", name="New game").scroll_into_view_if_needed()
    play_a_move(screen, "1,1,r")
    expect_in_sight(screen, "#play-status", "#play-review")


def open_with_stored_game(page, stored):
    open_with(page, localStorage={"colosseum.1.play": json.dumps(stored)})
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
