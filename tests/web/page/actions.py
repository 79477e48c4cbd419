"""What a user does on a board, and what they see there."""

import json

from playwright.sync_api import expect

from colosseum_survival import Position

OPEN = "..../..../..../....:0,0:3,3:a"
NEARLY_OVER = ".r../..d./..r./..r.:0,0:3,3:a"  # 1,1,r wins, 10 to 6
TEXTBOOK = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
WON = {"a": "x", "b": "y", "start": NEARLY_OVER, "moves": ["1,1,r"], "cells": [10, 6], "winner": "a"}
NO_MISTAKES = {"prospects": [], "mistakes": [], "summary": [], "is_complete": True}


def board(page):
    return page.locator(".board:visible")


def shown(page):
    return Position.parse(board(page).get_attribute("data-position"))


def expect_position(page, position):
    expect(board(page)).to_have_attribute("data-position", str(position))


def click_move(page, move):
    board(page).locator(f'[data-cell="{str(move)[:-2]}"]').click()
    board(page).locator(f'[data-move="{move}"] .area').click()


def play_a_move(page, move):
    moves = page.locator(".moves:visible button")
    count = moves.count()
    click_move(page, move)
    expect(moves).to_have_count(count + 1)


def listed(page, heading):
    """The rows of a list of saved games, opened."""
    saved = page.locator("details", has_text=heading)
    if saved.get_attribute("open") is None:
        saved.locator("summary").click()
    return saved.locator("li")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(f"{selector}:visible").first).to_be_in_viewport(ratio=0.99)
    assert fits_the_screen(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, position, opponent):
    page.goto(f"/#play?position={position}")
    expect_position(page, position)
    page.get_by_label("Opponent").select_option(label=opponent)
    expect(page.locator("#play-seats")).to_contain_text("Player B" if opponent == "Another person" else opponent)


def visit(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def load_tree(page, text):
    page.get_by_label("The tree", exact=True).fill(text)
    press(page, "Load the tree")


def upload(page, content):
    page.get_by_label("A file of records").set_input_files({"name": "games.jsonl", "mimeType": "", "buffer": content})


def lines(*records):
    return "".join(json.dumps(record) + "\r\n" for record in records)


def answer(page, path, reply=None, times=None):
    """Stand in for the server. With no reply, the connection ends with nothing said."""
    body = json.dumps(reply) if reply else ""
    page.route(f"**/api/{path}", lambda route: route.fulfill(body=body, content_type="application/json"), times=times)


def fits_the_screen(page):
    """Neither the page nor a panel scrolls sideways."""
    return page.locator("html, .table .panel").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def open_with(page, **stores):
    """Open the page in a browser that has these things stored."""
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=icon.svg>"))
    page.goto("/blank")
    page.evaluate(
        """async ({localStorage: local, sessionStorage: session, caches: files = {}}) => {
            Object.assign(localStorage, local);
            Object.assign(sessionStorage, session);
            for (const [name, texts] of Object.entries(files))
                for (const [key, text] of Object.entries(texts))
                    await (await caches.open(name)).put(key, new Response(text));
        }""",
        stores,
    )
    page.goto("/")
