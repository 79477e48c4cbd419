"""What a user does on a board, and what they see there."""

from playwright.sync_api import expect

from colosseum_survival import Position

OPEN = "..../..../..../....:0,0:3,3:a"
NEARLY_OVER = ".r../..d./..r./..r.:0,0:3,3:a"  # 1,1,r wins, 10 to 6


def board(page):
    return page.locator(".board:visible")


def shown(page):
    return Position.parse(board(page).get_attribute("data-position"))


def expect_position(page, position):
    expect(board(page)).to_have_attribute("data-position", str(position))


def click_move(page, move):
    board(page).locator(f'[data-cell="{str(move)[:-2]}"]').click()
    board(page).locator(f'[data-move="{move}"] .area').click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
