import re

from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import NEARLY_OVER, OPEN, board, click_move, expect_position, fits_the_screen, press


def test_the_best_lines_are_shown_and_can_be_followed(page):
    page.goto(f"/#analyse?position={NEARLY_OVER}")
    expect(page.locator("#analyse-score")).to_have_text("A wins")
    expect(page.locator("#analyse-effort")).to_have_text(re.compile(r"Depth \d+"))
    expect(board(page).locator("[data-advice]")).to_have_count(3)
    assert board(page).locator(".zone.a").get_attribute("d").count("M") == 10
    page.locator("#analyse-lines").get_by_role("button", name="1,1,r").first.click()
    expect(page.locator("#analyse-score")).to_have_text("A wins, 10 to 6")
    page.keyboard.press("ArrowLeft")
    expect_position(page, NEARLY_OVER)


def test_the_address_carries_the_position_and_a_move_interrupts_the_search(page, new_page):
    page.goto(f"/#analyse?position={(position := Position.random(12, seed=2))}")
    expect(page.locator("#analyse-effort.busy")).to_contain_text("Depth")
    click_move(page, move := position.legal_moves()[0])
    expect_position(page, position.play(move))
    assert page.url.endswith(f"#analyse?position={position.play(move)}")
    (other := new_page()).goto(page.url)
    expect_position(other, position.play(move))


def test_a_pasted_position_loads_and_a_bad_one_is_explained_in_place(phone):
    phone.goto("/#analyse?position=..../..<b>./..../....:0,0:3,3:a")
    expect(phone.locator("#analyse-notice")).to_have_text("Row 1, '..<b>.', has 6 cells, but the board has 4 rows")
    phone.get_by_label("Position", exact=True).first.fill(f' "{NEARLY_OVER.upper()}"\n')
    press(phone, "Load")
    expect_position(phone, NEARLY_OVER)
    expect(phone.locator("#analyse-notice")).to_be_hidden()
    assert fits_the_screen(phone)


def test_a_position_is_edited_and_played_on(page):
    page.goto(f"/#analyse?position={OPEN}")
    expect_position(page, OPEN)
    press(page, "Edit")
    for edge in ("1,1,u", "2,2,r", "0,0,r", "0,1,l"):
        board(page).locator(f'[data-move="{edge}"] .area').click()
    page.get_by_label("Pawn B").check()
    board(page).locator('[data-cell="0,0"]').click()
    page.locator("#editor").get_by_label("B", exact=True).check()
    expect_position(page, edited := ".d../..../..r./....:3,3:0,0:b")
    press(page, "Done")
    press(page, "Play from here")
    expect(page.locator("#play .seat.b")).to_contain_text("You")
    expect_position(page, edited)
