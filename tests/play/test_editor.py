"""Entering a board, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import SEED_1


def editor(visit, *size, button="#edit"):
    page = visit("seed=1", *size)
    page.click("#new")
    page.click(button)
    return page


def key(page, name):
    return page.locator("#ranks button").nth("A23456789TJQKX".index(name))


def column(page, number):
    return page.locator("#columns > div").nth(number - 1).locator("button")


def test_a_doubled_card_is_entered_mended_in_place_kept_over_a_reload_and_played(visit):
    page = editor(visit, 360, 640)
    where = key(page, "K").bounding_box()
    for number, cards in enumerate(SEED_1.replace("/3K83", "/3383").split("/"), 1):
        column(page, number).last.click()
        for card in cards:
            key(page, card).click()
        if number == 3:
            expect(page.locator("#entered")).to_have_text("Not finished: 14 of 52 cards.")
            expect(page.locator("#entered")).not_to_have_class(re.compile("fault"))
    assert key(page, "K").bounding_box() == where
    expect(page.locator("#entered")).to_contain_text("too many 3s")
    expect(page.locator("#start")).to_be_disabled()
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    page.reload()
    expect(page.locator(".suspect")).to_have_count(5)
    column(page, 6).nth(1).click()
    key(page, "K").click()
    page.keyboard.press("Escape")
    page.click("#new")
    page.click("#edit")
    page.click("#start")
    page.wait_for_url(f"**#board={SEED_1}")


def test_a_refused_paste_cannot_start_the_old_board(visit):
    page = editor(visit, button="#edit-this")
    expect(page.locator("#paste")).to_have_value(SEED_1)
    expect(page.locator("#start")).to_be_enabled()
    page.fill("#paste", "K/Q/<b>x</b>")
    expect(page.locator("#entered")).to_have_class(re.compile("fault"))
    column(page, 2).last.click()
    page.wait_for_timeout(200)
    expect(page.locator("#start")).to_be_disabled()
    page.reload()
    expect(page.locator("#paste")).to_have_value("K/Q/<b>x</b>")
    expect(page.locator("#start")).to_be_disabled()


def test_a_pasted_board_with_wrong_counts_is_drawn_and_cards_are_inserted_and_removed(visit):
    page = editor(visit)
    page.fill("#paste", SEED_1.replace("7Q4A8Q", "77Q4AQ").replace("/", "\n"))
    expect(page.locator(".suspect")).to_have_text(["7"] * 5)
    column(page, 2).first.click()
    page.click("#remove")
    column(page, 2).nth(5).click()
    page.click("#insert")
    page.keyboard.press("8")
    expect(page.locator("#paste")).to_have_value(SEED_1)
    page.fill("#paste", "K//////")
    expect(page.locator("#columns .face")).to_have_count(1)
    page.click("#revert")
    expect(page.locator("#paste")).to_have_value(SEED_1)


def test_undo_brings_back_unread_text_and_takes_only_a_stray_letter(visit):
    page = editor(visit)
    key(page, "K").click()
    page.fill("#paste", "K////// z")
    expect(page.locator("#entered")).to_have_class(re.compile("fault"))
    key(page, "Q").click()
    expect(page.locator("#paste")).to_have_value("KQ//////")
    page.click("#revert")
    expect(page.locator("#paste")).to_have_value("K////// z")
    page.click("#revert")
    expect(page.locator("#paste")).to_have_value("K//////")


def test_each_tab_keeps_its_draft_and_its_rules(browser, address):
    context = browser.new_context()
    first, second = context.new_page(), context.new_page()
    for page, text in ((first, "#board=KQ//////&take-back=1"), (second, "KQJ//////")):
        page.goto(f"{address}#seed=1")
        page.click("#new")
        page.click("#edit")
        page.fill("#paste", text)
        expect(page.locator("#start")).to_be_enabled()
    first.reload()
    expect(first.locator("#paste")).to_have_value("KQ//////")
    first.click("#start")
    first.wait_for_url("**#board=KQ//////&take-back=1")
    context.close()


@pytest.mark.parametrize("size", [(360, 640), (667, 320)])
def test_the_editor_fits_a_phone(visit, size):
    page = editor(visit, *size)
    page.fill("#paste", "KQJ/XQ/K////")
    expect(page.locator("#entered")).to_contain_text("state any foundations")
    for part in ("#entered", "#columns b >> nth=0", "#columns .face >> nth=0", "#tops", "#start"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    sizes = "(it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]"
    assert (
        page.locator("#editor").evaluate(sizes)
        == page.locator("#entered").evaluate(sizes)
        == [0, 0]
    )
