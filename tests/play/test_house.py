"""The house rules, in a real browser."""

import re
from dataclasses import replace
from functools import reduce

import pytest
from playwright.sync_api import expect

from tests.play.pages import HOME, drag, made, rank_point, serve, slot_point
from yukon_solver import Game, InputError, hint
from yukon_solver.deck import LETTERS


@pytest.mark.slow
def test_a_face_down_game_is_won_by_hints(visit):
    page = visit("seed=1")
    page.click("#new")
    page.check("#face-down")
    page.fill("#seed", "3")
    page.press("#seed", "Enter")
    expect(page.locator(".card.back")).to_have_count(21)
    expect(page.locator("#verdict")).to_contain_text("Estimated chance")
    assert page.url.endswith("#seed=3&face-down=1")
    moves = 0
    while not page.locator("#finish").is_visible():
        page.keyboard.press("h")
        expect(page.locator(".card.next").first).to_be_visible()
        if page.locator("#play-run").is_visible():
            before = page.url
            page.click("#play-run")
            expect(page).not_to_have_url(before)
            moves = page.url.partition("moves=")[2].count("-")
            continue
        source = int(page.locator(".card.next").first.get_attribute("data-pile"))
        landing = page.locator(".slot.landing").bounding_box()
        cards = page.locator(".card.next").count()
        drag(page, rank_point(page, source, cards), (landing["x"] + 20, landing["y"] + 20))
        made(page, moves := moves + 1)
    page.click("#finish")
    expect(page.locator(HOME)).to_have_count(52)
    assert "par" not in page.inner_text("#score")


def test_a_lost_game_is_rescued(visit):
    page = visit("board=KJQ/K/////&moves=2-f")
    expect(page.locator("#why")).to_contain_text("you can save the game: move the K")
    page.click("#rescue")
    expect(page.locator("#verdict")).to_contain_text("Winnable")
    assert page.url.endswith("take-back=1&moves=2-f,f-2")
    page.keyboard.type("2ff3")
    made(page, 4)
    page.keyboard.type("3f")
    made(page, 5)
    drag(page, slot_point(page, "foundation"), slot_point(page, 4))
    made(page, 6)
    page.keyboard.type("14")
    page.click("#finish")
    expect(page.locator("#costly")).to_contain_text(
        "Move 6 takes a card back, which saves the game"
    )


def test_a_game_in_another_app_is_followed(visit):
    page = visit("seed=1")
    page.click("#new")
    page.click("#edit")
    page.fill("#paste", "KQJ/?Q/K////")
    expect(page.locator("#columns .back")).to_have_count(1)
    page.fill("#tops", "K Q J 10")
    page.click("#start")
    expect(page.locator(".card.back")).to_have_count(1)
    page.reload()
    expect(page.locator(".card.back")).to_have_count(1)
    page.keyboard.type("23")
    expect(page.locator("#unseen [value]:not(.seen)")).to_have_text(["K"])
    page.keyboard.type("4k")
    expect(page.locator("#verdict")).to_contain_text("Every card can now go up")
    assert page.url.endswith("moves=2-3x1=K")


TYPED = "board=9/XJQ9A3/XXKJ2A2/XXXQ862T/XXXX7T485/XXXXXAJ896/XXXXXXT5QK8&face-down=1"


def test_the_tap_that_makes_a_move_does_not_answer_the_question(visit):
    page = visit(TYPED, 390, 720, has_touch=True)
    page.touchscreen.tap(*rank_point(page, 6, 5))
    page.touchscreen.tap(*rank_point(page, 3))
    expect(page.locator("#turned-title")).to_have_text("Which card turned up in column 6?")
    page.wait_for_timeout(400)
    assert "moves" not in page.url
    assert page.locator("#turned").bounding_box()["y"] > rank_point(page, 7)[1]
    page.keyboard.press("4")
    page.keyboard.press("Enter")
    page.wait_for_url("**moves=6-3x5=4")


def tap_move(page, move):
    page.touchscreen.tap(*rank_point(page, move.source, move.count))
    expect(page.locator(".card.picked")).to_have_count(move.count)
    page.touchscreen.tap(*slot_point(page, move.target))


def test_a_game_is_followed_by_touch_from_another_device_and_a_wrong_answer_is_mended(browser):
    game, phone = Game(1, face_down=True), {"width": 360, "height": 640}
    process, address = serve(0, "--host", "127.0.0.2", "--face-down", "--position", game.board)
    page = browser.new_page(viewport=phone, has_touch=True, reduced_motion="reduce")
    try:
        assert page.goto(re.sub(r"\?secret=[^#]*", "", address)).status == 403
        page.goto(address)
        expect(page.locator(".card.back")).to_have_count(21)
        assert "secret" not in page.url
        play_by_touch(page, game)
        expect(page.locator("#verdict")).to_have_text("You won!")
        expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    finally:
        process.kill()


def play_by_touch(page, game):
    """Its first answer is wrong, and is mended only when the next move would depend on it."""
    mistake, told = None, Game(game.board)  # the game as the page has been told it
    while (advice := hint(game, time_limit=600)).purpose.kind != "finish":
        game = game.play(advice.move)
        move = game.moves[-1]
        if mistake and not is_possible(told, move):
            assert len(game.moves) > mistake + 1
            page.tap("#correct")
            page.get_by_role("button", name=f"Move {mistake}:").tap()
            page.tap(f'#unseen [value="{LETTERS[game.moves[mistake - 1].turns_up]}"]')
            expect(page.locator("#message")).to_have_text(re.compile(r"now turns up the \w+\.$"))
            mistake, told = 0, reduce(Game.play, game.moves[:-1], Game(game.first))
        tap_move(page, move)
        if move.turns_up and mistake is None:
            wrong = next(it for it in (13, 12) if it != move.turns_up and game.board.unseen[it])
            mistake, move = len(game.moves), replace(move, turns_up=wrong)
        if move.turns_up:
            page.tap(f'#unseen [value="{LETTERS[move.turns_up]}"]')
        told = told.play(move)
        made(page, len(game.moves))
    assert mistake == 0
    page.tap("#finish")


def is_possible(game, move):
    try:
        return bool(game.play(move))
    except InputError:
        return False


def test_take_backs_name_the_right_rule_and_come_from_the_foundation_that_was_touched(visit):
    page = visit("board=KQ/KQJ/////&take-back=1&moves=auto")
    expect(page.locator("#rules")).to_have_text("cards may come back")
    third = page.locator(".slot").nth(9).bounding_box()
    point = third["x"] + 20, third["y"] + 20
    drag(page, point, slot_point(page, 5))
    page.wait_for_url("**,f3-5")
    assert page.evaluate("table.piles.slice(7).map((pile) => pile.length)") == [13, 13, 12, 13]
    page.keyboard.type("f5")
    page.wait_for_url("**,f3-5,f-5")
    drag(page, point, slot_point(page, 1))
    expect(page.locator("#message")).to_contain_text("takes only a King, not the J")
