from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import (
    NEARLY_OVER,
    OPEN,
    board,
    click_move,
    expect_position,
    fits_the_screen,
    lines,
    press,
    upload,
)

NAME = "<img src=x onerror=alert(1)>"
TRACEBACK = f"""Traceback (most recent call last):
  File "agent.py", line 3, in step
    raise KeyError(text)
KeyError: {NAME}
  is on
three lines
"""
# A shuts itself in, when 1,1,r would still have won.
BLUNDER = {
    "a": NAME,
    "b": "steady",
    "start": ".r../..d./..r./..r.:0,0:2,3:a",
    "moves": ["0,0,r", "2,3,d", "0,0,d"],
    "cells": [1, 14],
    "winner": "b",
    "faults": [{"ply": 2, "player": "a", "kind": "crash", "detail": TRACEBACK}],
}
FORFEIT = {
    "a": "x",
    "b": "y",
    "start": OPEN,
    "moves": ["1,1,u"],
    "cells": None,
    "winner": "a",
    "faults": [{"ply": 1, "player": "b", "kind": "hang"}],
}


def test_a_record_is_replayed_reviewed_and_played_on(page):
    page.goto("/#replay")
    upload(page, ("My games\r\n" + lines(FORFEIT, BLUNDER)).encode("utf-16"))
    expect_position(page, OPEN)
    expect(page.locator("#replay-result")).to_have_text("A wins by forfeit: at move 2, B never answered.")

    page.get_by_label("Game", exact=True).first.select_option(index=1)
    expect_position(page, position := Position.parse(BLUNDER["start"]))
    for move in BLUNDER["moves"]:
        press(page, "Forward")
        expect_position(page, position := position.play(move))
    expect(page.locator("#replay .moves button").nth(2).locator(".fault")).to_have_text("crash")
    expect(page.locator("#replay-coach")).to_contain_text(f"A crashed (KeyError: {NAME} is on three lines)")
    expect(page.locator("#replay .seat.a")).to_contain_text(NAME)
    expect(page.locator("main img")).to_have_count(0)

    page.locator("#replay-mistakes").get_by_role("button", name="random walk").click()
    expect(page.locator("#replay-coach h3")).to_have_text("3. A random walk played 0,0,d")
    expect(board(page).locator(".bad[data-advice]")).to_have_attribute("data-advice", "0,0,d")
    before = Position.parse(BLUNDER["start"]).play("0,0,r").play("2,3,d")
    expect(board(page).locator(".good[data-advice]")).to_have_attribute("data-advice", "1,1,r")
    expect(page.locator("#replay-graph .curve")).to_be_visible()
    press(page, "Play from here")
    expect(page.locator("#play-status")).to_contain_text("Your move")
    expect_position(page, before)


def test_a_bad_file_and_a_bad_game_are_explained_in_place(screen):
    screen.goto("/#replay")
    notice = screen.locator("#replay-notice")
    files = {
        lines(FORFEIT, {"a": "x"}).encode(): 'games.jsonl, line 2: the record has no "b"',
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 9: "it is not text",
        b"agent,games,points\r\nx,2,1.5\r\ny,2,0.5\r\n": "table",
    }
    for content, message in files.items():
        upload(screen, content)
        expect(notice).to_contain_text(message)
    upload(screen, lines(FORFEIT | {"moves": ["1,1,u", "1,1,d", "0,0,r"], "faults": []}).encode())
    expect(screen.locator("#replay-result")).to_contain_text("move 2, '1,1,d', can't be played: 1,1 is occupied")
    press(screen, "Last")
    expect_position(screen, Position.parse(OPEN).play("1,1,u"))
    upload(screen, lines(FORFEIT | {"start": OPEN.replace("3,3", "9,9")}).encode())
    expect(notice).to_contain_text("9,9")
    expect(screen.get_by_role("button", name="Open a file")).to_be_visible()
    upload(screen, lines(FORFEIT, FORFEIT).encode()[:-20])
    expect(notice).to_have_text("Line 2 is not a whole record, and is left out.")
    assert fits_the_screen(screen)


def test_a_game_just_played_can_be_reviewed(page):
    page.goto(f"/#play?position={NEARLY_OVER}")
    click_move(page, "1,1,r")
    press(page, "Review")
    expect(page.locator("#replay .seat.a")).to_have_text("AYou")
    expect(page.locator("#replay .seat.b")).to_contain_text("Level 3")
    expect(page.locator("#replay-mistakes")).to_have_text("No move cost its player much.")
