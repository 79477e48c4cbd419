from playwright.sync_api import expect

from tests.web.page.actions import (
    NEARLY_OVER,
    NO_MISTAKES,
    answer,
    board,
    click_move,
    expect_in_sight,
    press,
    start,
)


def test_the_first_game_teaches_the_rules_and_the_next_does_not(page):
    start(page, NEARLY_OVER, "Another person")
    rule = page.locator("#play-tutorial")
    expect(rule).to_contain_text("Walk. Move A up to 2 steps")
    expect(board(page).locator('[data-cell="1,1"]')).to_have_text("2")
    board(page).locator('[data-cell="0,0"]').click()
    expect(rule).to_contain_text("Build.")
    board(page).locator('[data-move="0,0,r"] .area').click()
    expect(rule).to_contain_text("the larger zone wins")
    expect(page.locator("#play-territory")).to_be_checked()
    click_move(page, "2,3,d")
    click_move(page, "1,1,r")
    expect(rule).to_contain_text("A's zone has 10 cells, and B's has 5. The rest count for nobody.")
    press(page, "Rematch")
    expect(rule).to_be_hidden()
    page.get_by_label("How to play").check()
    expect(rule).to_contain_text("Walk.")


def test_the_rules_can_be_read_in_one_place_from_any_view(screen):
    screen.goto("/#replay")
    press(screen, "Rules")
    rules = screen.get_by_role("dialog")
    expect(rules.locator("li b")).to_have_text(["Walk", "Build", "The end"])
    expect(rules.locator(".board")).to_have_count(3)
    expect_in_sight(screen, "#rules")
    press(screen, "Close")
    expect(rules).to_be_hidden()


def test_a_finished_position_is_explained_and_is_nobodys_game(screen):
    finished, zones = "x.../..../..../....:0,0:3,3:b", "No path joins the pawns. A's zone has 1 cell, and B's has 15."
    screen.goto(f"/#analyse?position={finished}")
    expect(screen.locator("#analyse-effort")).to_have_text(zones)
    expect(screen.get_by_role("button", name="Play from here")).to_be_disabled()
    press(screen, "Edit")
    expect(screen.locator("#editor")).to_contain_text(zones)
    screen.goto(f"/#play?position={finished}")
    expect(screen.locator("#play-status")).to_have_text("This position is already finished. B wins, 15 to 1.")
    screen.get_by_label("How to play").uncheck()
    expect(screen.locator("#play-tutorial")).to_contain_text(zones)
    expect(screen.get_by_role("button", name="Review")).to_be_hidden()


def test_replay_lists_one_agents_losses_under_their_numbers_in_the_file(page):
    answer(page, "review", NO_MISTAKES)
    page.goto("/#replay")
    press(page, "Try a sample")
    games = page.locator("#replay-game option")
    expect(games).to_have_count(4)
    page.get_by_label("Which games to list").select_option(label="Lost by engine:level=5 (1)")
    expect(games).to_contain_text(["3. 8×8, B wins"])
    expect(page.locator("#replay-result")).to_have_text("B wins, 17 to 16.")
