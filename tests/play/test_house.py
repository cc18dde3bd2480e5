"""The house rules, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.play.pages import HOME, drag, made, rank_point, slot_point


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
    expect(page.locator("#reason")).to_contain_text("you can save the game: move the K")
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
    expect(page.locator("#unseen button:enabled")).to_have_text(["K"])
    page.click("#unseen button:enabled")
    expect(page.locator("#verdict")).to_contain_text("Every card can now go up")
    assert page.url.endswith("moves=2-3x1=K")
