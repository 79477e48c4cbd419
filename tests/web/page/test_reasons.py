"""Why a move is good or bad: its sentence, its marks and its line, and another try at it."""

from playwright.sync_api import expect

from colosseum_survival import Position
from tests.web.page.actions import (
    NEARLY_OVER,
    board,
    click_move,
    expect_in_sight,
    expect_position,
    lines,
    press,
    start,
    upload,
)

# A threatens to close the gap with 1,1,r, and B builds elsewhere.
BEFORE = ".r../..d./..r./..r.:0,0:1,3:b"
IGNORED = {"a": "x", "b": "y", "start": BEFORE, "moves": ["0,2,r", "1,1,r"], "cells": [10, 6], "winner": "a"}


def expect_marks(page, **moves):
    for kind, move in moves.items():
        expect(board(page).locator(f".{kind}[data-advice]")).to_have_attribute("data-advice", move)


def test_a_mistake_has_a_sentence_marks_and_a_line_to_the_final_zones(screen):
    screen.goto("/#replay")
    upload(screen, lines(IGNORED).encode())
    coach, position = screen.locator("#replay-coach"), Position.parse(BEFORE)
    expect(coach).to_contain_text("A threatened to close the last gap")
    expect_marks(screen, bad="0,2,r", threat="1,1,r")
    expect(board(screen).locator(".good[data-advice], .gap")).to_have_count(2)
    expect_in_sight(screen, ".board", "#replay-coach", "#replay-stepper")

    press(screen, "Show the line")
    expect_position(screen, position.play("0,2,r").play("1,1,r"))
    assert [board(screen).locator(f".zone.{side}").get_attribute("d").count("M") for side in "ab"] == [10, 6]
    press(screen, "Back")
    expect_position(screen, position.play("0,2,r"))
    expect_marks(screen, threat="1,1,r")
    press(screen, "Back to the game")
    expect_position(screen, position)


def test_a_mistake_can_be_tried_again_with_the_answer_hidden(screen):
    screen.goto("/#replay")
    upload(screen, lines(IGNORED).encode())
    press(screen, "Retry move 1")
    coach = screen.locator("#replay-coach")
    expect(coach).to_contain_text("Find a better move for B")
    expect(board(screen).locator(".good")).to_have_count(0)
    for move, verdict in {"0,2,r": "is what was played", "0,2,d": "is not good enough"}.items():
        click_move(screen, move)
        expect(coach).to_contain_text(f"{move} {verdict}")
        expect(board(screen).locator(".zone")).to_have_count(2)  # the refutation has been played
        press(screen, "First")
        expect(board(screen).locator(".good")).to_have_count(0)
        press(screen, "Try again")
    press(screen, "Show the answer")
    better = board(screen).locator(".good[data-advice]").get_attribute("data-advice")
    press(screen, "Retry")
    click_move(screen, better)
    expect(coach).to_contain_text(f"{better} is a good move")


def test_a_hint_says_why_and_its_line_leaves_the_game_alone(screen):
    start(screen, NEARLY_OVER, "Another person")
    press(screen, "Hint")
    expect(screen.locator("#play-coach")).to_contain_text("closes the last gap")
    expect(board(screen).locator(".gap")).to_have_count(1)

    start(screen, BEFORE, "Another person")
    press(screen, "Hint")
    press(screen, "Show the line")
    press(screen, "Last")
    expect(board(screen).locator(".zone")).to_have_count(2)
    press(screen, "Back to the game")
    expect_position(screen, BEFORE)
    expect(screen.locator("#play .moves button")).to_have_count(0)
