from xml.etree import ElementTree

from playwright.sync_api import expect

from colosseum_survival.games.trees import parse_tree
from colosseum_survival.search import trace
from tests.web.page.actions import NEARLY_OVER, TEXTBOOK, expect_position, fits_the_screen, load_tree, press


def test_a_pasted_tree_is_stepped_to_its_end_and_back_and_saved(page):
    page.goto("/#learn")
    load_tree(page, TEXTBOOK)
    sentence, traced = page.locator("#learn-sentence"), trace(parse_tree(TEXTBOOK))
    expect(sentence).to_contain_text("A tree of 9 leaves")
    for step, text in zip(traced.steps, traced.sentences(), strict=True):
        page.keyboard.press("ArrowRight")
        assert sentence.text_content().startswith(text)
        assert page.locator('#learn-code [aria-current="step"]').text_content() == traced.pseudocode[step.line]
    expect(page.locator('[data-node="5"] text')).to_have_text(["C", "≤ 2", "α 3", "β 2"])
    expect(page.locator(".node.pruned .value")).to_have_text(["4", "6"])

    with page.expect_download() as download:
        press(page, "Save the diagram")
    assert "≤ 2" in ElementTree.parse(download.value.path()).getroot().itertext()
    page.keyboard.press("Home")
    expect(page.locator(".node.pruned, .node.seen")).to_have_count(0)


def test_each_option_changes_the_search_and_the_address_keeps_them(page):
    page.goto("/#learn?tree=[[3,5],[3,1],[2,9]]")
    sentence = page.locator("#learn-sentence")
    expect(sentence).to_contain_text("6 leaves")
    press(page, "Last")
    expect(sentence).to_contain_text("read 4 of 6")
    page.get_by_label("Strict cuts").check()
    expect(sentence).to_contain_text("read 5 of 6")
    page.get_by_label("Fail-hard").check()
    expect(page.locator('[data-node="7"] .value')).to_have_text("≤ 3")
    page.get_by_label("The order of the moves").select_option("worst")
    expect(sentence).to_contain_text("read 6 of 6")
    page.get_by_label("MIN first").check()
    expect(sentence).to_contain_text("worth 3, and MIN's best move is to C")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("#learn-code")).to_contain_text("if α > β: break")
    expect(page.get_by_label("MIN first")).to_be_checked()


def test_wrong_and_right_practice_answers_by_touch(touched):
    touched.goto(f"/#learn?tree={TEXTBOOK}")
    touched.get_by_label("Practise").check()
    for name, value in {"A": "3", "B": "3", "C": "<= 2", "D": "2"}.items():
        touched.get_by_label(f"Value of {name}").fill(value)

    def verdict_after_toggling(*leaves):
        for leaf in leaves:
            touched.get_by_label(f"Cut the branch to leaf #{leaf}").tap()
        press(touched, "Check")
        return expect(touched.locator("#practice-verdict"))

    verdict_after_toggling(4).to_contain_text("A cut is missing: leaf #5")
    verdict_after_toggling(5, 8).to_contain_text("A needless cut: leaf #8")
    expect(touched.locator(".node.wrong")).to_have_attribute("data-node", "12")
    press(touched, "Show me that step")
    expect(touched.locator(".node.current")).to_have_attribute("data-node", "12")
    touched.get_by_label("Practise").check()
    verdict_after_toggling(8).to_contain_text("Right. The root is worth 3")
    assert fits_the_screen(touched)


def test_bad_input_is_explained_in_place_and_names_stay_text(page):
    page.goto("/#learn")
    load_tree(page, '{"name": "<img onerror=alert(1) src=x>", "children": [{"value": 1}, {"value": 2}]}')
    expect(page.locator("#learn-sentence")).to_contain_text("2 leaves")
    press(page, "Forward")
    expect(page.locator("#learn-sentence")).to_contain_text("Enter <img onerror=alert(1) src=x>")
    load_tree(page, "[[3, 5], [2, 9]")
    expect(page.locator("#learn-notice")).to_contain_text("never closed")
    expect(page.locator(".node")).to_have_count(3)
    expect(page.locator("main img")).to_have_count(0)


def test_a_generated_tree_of_a_thousand_leaves_keeps_the_current_node_in_sight(page):
    page.goto("/#learn")
    page.get_by_label("Generate").check()
    page.get_by_label("Children").fill("10")
    page.get_by_label("Levels").fill("3")
    press(page, "Make a tree")
    expect(page.locator("#learn-sentence")).to_contain_text("1,000 leaves")
    page.get_by_label("Steps taken").fill("200")
    expect(page.locator(".node.current")).to_be_in_viewport()


def test_positions_open_as_trees(page):
    page.goto(f"/#analyse?position={NEARLY_OVER}")
    expect_position(page, NEARLY_OVER)
    press(page, "Open as a tree")
    expect(page.locator("#learn-sentence")).to_contain_text("to depth 2")
    expect_position(page, NEARLY_OVER)
    press(page, "Last")
    expect(page.locator("#learn-sentence")).to_contain_text("MAX's best move is 1,1,r")

    page.locator("#learn-game-name").select_option("tictactoe")
    page.locator("#learn-state").fill("xx.oo.xo.")
    press(page, "Open as a tree")
    expect(page.locator("#learn-position")).to_have_text("XX2OO5XO8")


def test_a_tree_is_introduced_by_what_was_read(screen):
    screen.goto("/#learn")
    load_tree(screen, "Quiz 1\nMIN starts\n3 12 | 2 4 6")
    read = "A tree of 5 leaves, 2 levels deep. MIN moves first, as 'MIN starts' says. Set aside: 'Quiz 1'"
    expect(screen.locator("#learn-sentence")).to_contain_text(read)
    screen.get_by_label("Practise").check()
    expect(screen.locator("#practice-task")).to_contain_text(read)


def test_min_from_a_link_or_a_reload_does_not_pass_to_the_next_tree(page):
    page.goto("/#learn?tree=[[3,5],[2,9]]&root=min")
    sentence = page.locator("#learn-sentence")
    expect(sentence).to_contain_text("MIN moves first")
    load_tree(page, TEXTBOOK)
    expect(sentence).to_contain_text("9 leaves, 2 levels deep. MAX moves first")
    load_tree(page, "min(1, 2)")
    expect(sentence).to_contain_text("MIN moves first")
    page.reload()
    expect(sentence).to_contain_text("MIN moves first, as the tree's labels say")
    load_tree(page, TEXTBOOK)
    expect(sentence).to_contain_text("9 leaves, 2 levels deep. MAX moves first")


def test_a_link_s_options_are_read_in_any_spelling_or_named(page):
    page.goto("/#learn?Tree=[[3,5],[2,9]]&ROOT=Min&Strict=true&fail-hard&order=Worst&mode=Practise")
    for label in ("MIN first", "Strict cuts", "Fail-hard", "Practise"):
        expect(page.get_by_label(label)).to_be_checked()
    expect(page.get_by_label("The order of the moves")).to_have_value("worst")
    expect(page.locator("#learn-notice")).to_be_empty()
    page.goto("/#learn?tree=[1,2]&root=second&stritc=1")
    expect(page.locator("#learn-sentence")).to_contain_text("2 leaves")
    expect(page.locator("#learn-notice")).to_contain_text("“root=second”, “stritc=1” was not used")


def test_starting_again_can_be_undone_even_after_a_reload(screen):
    screen.goto(f"/#learn?tree={TEXTBOOK}&mode=practice")
    value, cut = screen.get_by_label("Value of B"), screen.get_by_label("Cut the branch to leaf #4")
    value.fill("3")
    cut.click()
    press(screen, "Start again")
    press(screen, "Start again")
    screen.reload()
    expect(value).to_have_value("")
    press(screen, "Bring my marks back")
    expect(value).to_have_value("3")
    expect(cut).to_have_attribute("aria-pressed", "true")
    expect(screen.locator("#learn-restore")).to_be_hidden()
