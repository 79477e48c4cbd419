from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import (
    NEARLY_OVER,
    OPEN,
    TEXTBOOK,
    WON,
    answer,
    board,
    expect_position,
    lines,
    listed,
    load_tree,
    play_a_move,
    press,
    start,
    upload,
    visit,
)

FIRST = Position.parse(OPEN).play("1,1,l")


def test_a_game_that_is_replaced_is_listed_and_can_be_taken_up_or_deleted(page):
    start(page, OPEN, "Another person")
    play_a_move(page, "1,1,l")
    press(page, "Rematch")
    play_a_move(page, "1,1,r")
    page.goto(f"/#play?position={NEARLY_OVER}")
    expect_position(page, NEARLY_OVER)
    play_a_move(page, "1,1,r")
    press(page, "New game")
    expect(page.locator("#play .moves button")).to_have_count(0)
    page.reload()
    rows = listed(page, "Past games")
    expect(rows).to_contain_text(["4×4, Player A v Player B: A wins, 10 to 6", "1 move", "1 move"])
    page.on("dialog", lambda dialog: dialog.accept())
    rows.first.get_by_label("Delete").click()
    expect(rows).to_have_count(2)
    rows.last.get_by_role("button").first.click()
    expect_position(page, FIRST)


def test_two_tabs_keep_their_own_games_and_a_failed_request_drops_neither(page):
    start(page, OPEN, "Another person")
    play_a_move(page, "1,1,l")
    (second := page.context.new_page()).goto("/")
    expect_position(second, FIRST)
    press(second, "Undo")
    play_a_move(second, "0,1,d")

    page.bring_to_front()
    answer(page, "game", times=1)
    page.reload()
    expect(page.locator("#play-notice")).to_contain_text("does not answer")
    expect_position(page, FIRST)  # by itself, once the server answers
    expect(page.locator("#play-notice")).to_be_hidden()
    answer(page, "game", {"error": "not now"}, times=1)
    page.reload()
    expect(page.locator("#play-notice")).to_contain_text("stays in Past games: not now")
    expect(listed(page, "Past games")).to_have_count(2)
    page.reload()
    expect_position(page, FIRST)


def test_a_full_storage_is_owned_up_to(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    start(page, OPEN, "Another person")
    play_a_move(page, "1,1,l")
    expect(page.locator("#play-saved")).to_contain_text("the browser refuses to keep this one")


def test_lines_edits_and_typing_in_analyse_outlast_other_views_and_a_reload(page):
    answer(page, "analyse", {"error": "no engine here"})
    page.goto(f"/#analyse?position={OPEN}")
    expect_position(page, OPEN)
    play_a_move(page, "1,1,l")
    play_a_move(page, "2,2,u")
    press(page, "Back")
    page.reload()
    expect_position(page, FIRST)
    expect(page.locator("#analyse .moves button")).to_have_count(2)

    press(page, "Edit")
    board(page).locator('[data-move="0,0,r"] .area').click()
    expect_position(page, edited := "r.../r.../..../....:1,1:3,3:b")
    (field := page.locator("#analyse-position")).fill("half typed")
    visit(page, "Replay")
    visit(page, "Analyse")
    expect(field).to_have_value("half typed")
    page.reload()
    expect_position(page, edited)
    expect(field).to_have_value("half typed")
    page.locator("#editor-size").select_option("5")
    expect(listed(page, "Earlier lines")).to_contain_text(["a position of your own", "2 moves, ending 2,2,u"])


def test_every_edit_can_be_undone_even_after_a_reload(screen):
    answer(screen, "analyse", {"error": "no engine here"})
    screen.goto(f"/#analyse?position={NEARLY_OVER}")
    press(screen, "Edit")
    board(screen).locator('[data-move="0,0,r"] .area').click()
    expect_position(screen, built := "rr../..d./..r./..r.:0,0:3,3:a")
    press(screen, "Clear walls")
    expect_position(screen, OPEN)
    expect(listed(screen, "Earlier lines")).to_contain_text(["a position of your own"])
    screen.locator("#editor-size").select_option("6")
    expect(board(screen).locator(".coordinates text")).to_have_count(12)
    screen.reload()
    press(screen, "Undo")
    expect_position(screen, OPEN)
    for key, position in {"ControlOrMeta+z": built, "U": NEARLY_OVER}.items():
        screen.keyboard.press(key)
        expect_position(screen, position)
    expect(screen.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_browsers_back_and_forward_retrace_an_analysis(screen):
    answer(screen, "analyse", {"error": "no engine here"})
    screen.goto(f"/#analyse?position={OPEN}")
    expect_position(screen, OPEN)
    play_a_move(screen, "1,1,l")
    screen.locator("#analyse-position").fill(NEARLY_OVER)
    press(screen, "Load")
    expect_position(screen, NEARLY_OVER)
    for go, position in [(screen.go_back, FIRST), (screen.go_back, OPEN), (screen.go_forward, FIRST)]:
        go()
        expect_position(screen, position)
        expect(screen.locator("#analyse .moves button")).to_have_count(1)
    screen.go_forward()
    expect_position(screen, NEARLY_OVER)


def test_switches_stay_as_they_were_set(page):
    wanted = {"play-territory": True, "play-rules": False, "analyse-engine": False, "analyse-territory": False}
    answer(page, "analyse", {"error": "no engine here"})
    for name, is_on in wanted.items():
        page.goto(f"/#{name.split('-')[0]}")
        page.locator(f"#{name}").set_checked(is_on)
    page.reload()
    expect(page.locator("#analyse-effort")).to_have_text("The engine is off")
    assert {name: page.locator(f"#{name}").is_checked() for name in wanted} == wanted


def test_replay_returns_to_its_file_game_and_move(page):
    page.goto("/#replay")
    upload(page, lines(WON, WON | {"b": "second"}).encode())
    page.locator("#replay-game").select_option(index=1)
    expect(page.locator("#replay-seats")).to_contain_text("second")
    press(page, "Last")
    page.reload()
    expect_position(page, Position.parse(NEARLY_OVER).play("1,1,r"))
    expect(page.locator("#replay-seats")).to_contain_text("second")


def test_marks_follow_their_nodes_through_views_options_other_trees_and_a_reload(page):
    page.goto(f"/#learn?tree={TEXTBOOK}&mode=practice")
    page.get_by_label("Value of C").fill("<= 2")
    page.get_by_label("Cut the branch to D").click()
    visit(page, "Replay")
    page.go_back()
    page.get_by_label("Fail-hard").check()
    page.get_by_label("The order of the moves").select_option("worst")
    expect(page.locator('[data-node="1"] .name')).to_have_text("C")
    load_tree(page, "[1, 2]")
    expect(page.locator(".node")).to_have_count(3)
    page.go_back()
    expect(page.get_by_label("Value of C")).to_have_value("<= 2")
    page.reload()
    expect(page.get_by_label("Value of C")).to_have_value("<= 2")
    expect(page.get_by_label("Cut the branch to D")).to_have_attribute("aria-pressed", "true")
    press(page, "Start again")
    expect(page.get_by_label("Value of C")).to_have_value("")
