"""Games in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.play.pages import HOME, drag, made, marked, rank_point, serve, slot_point
from tests.support import ENDLESS
from yukon_solver import solve


@pytest.mark.slow
def test_a_whole_game_is_won_by_dragging_and_tapping(visit):
    page = visit("seed=7")
    expect(page.locator("#score")).to_contain_text("par 5")
    for number, move in enumerate(solve(7, jobs=1).moves, 1):
        source, target = rank_point(page, move.source, move.count), slot_point(page, move.target)
        if number % 3 == 0 and move.target == "foundation":
            page.mouse.dblclick(*source)
        elif number % 2:
            drag(page, source, target)
        else:
            page.mouse.click(*source)
            page.mouse.click(*target)
        made(page, number)
    expect(page.locator(HOME)).to_have_count(52)
    expect(page.locator("#summary")).to_contain_text("Of the 57 moves, 57 kept par")


def test_a_game_is_lost_warned_of_and_taken_back_on_a_phone(visit):
    page = visit("board=KJQ/K/////", 390, 720, has_touch=True)
    page.touchscreen.tap(*rank_point(page, 1))
    page.touchscreen.tap(*slot_point(page, "foundation"))
    expect(page.locator("#message")).to_have_text("The Q needs a foundation that shows J.")
    assert page.locator("#message").bounding_box()["y"] > page.locator("nav").bounding_box()["y"]
    page.touchscreen.tap(*rank_point(page, 2))
    page.touchscreen.tap(*slot_point(page, "foundation"))
    expect(page.locator("#verdict")).to_have_text("Move 1 lost the game")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator(".card.stuck")).to_have_count(3)
    page.tap("#ask-review")
    expect(page.locator("#costly button")).to_contain_text("Move 1 loses the game: the K")
    expect(page.locator("#summary")).to_be_in_viewport()
    page.tap("#go-back")
    expect(page.locator("#verdict")).to_contain_text("Winnable in 1 more")
    page.tap("#costly button")
    expect(page.locator("#message")).to_contain_text("Better: move the Q from column 1")
    expect(page.locator(".card.next")).to_have_count(1)


@pytest.mark.slow
def test_a_whole_game_is_won_by_keyboard_alone(visit):
    page = visit("seed=7")
    for number, move in enumerate(solve(7, jobs=1).moves, 1):
        page.keyboard.press(str(move.source))
        expect(page.locator(".picked").first).to_be_visible()
        more = move.count - page.locator(".picked").count()
        for _ in range(abs(more)):
            page.keyboard.press("ArrowUp" if more > 0 else "ArrowDown")
        page.keyboard.press(str(move.target)[0])
        made(page, number)
    expect(page.locator(HOME)).to_have_count(52)


def test_the_keys_move_what_is_marked(visit):
    page = visit("seed=1")
    page.keyboard.type("21")
    expect(page.locator("#message")).to_contain_text("The Q cannot go on the 9")
    assert marked(page, "picked") == ["Q"]
    page.keyboard.press("ArrowUp")
    page.keyboard.press("1")
    page.wait_for_url("**moves=2-1x2")
    page = visit("seed=984&moves=4-2x4")
    page.keyboard.type("74")
    made(page, 2)


def test_a_selected_card_does_not_look_like_a_hinted_one(visit):
    page = visit("board=KJQ/K/////")
    page.keyboard.press("h")
    expect(page.locator("#warnings")).to_contain_text("Hold back the King in column 2")
    assert (marked(page, "held"), marked(page, "aim")) == (["K"], ["J"])
    hinted = page.locator(".card.next").bounding_box()
    page.keyboard.press("1")
    expect(page.locator(".card.picked")).to_have_count(1)
    assert page.locator(".card.picked").bounding_box()["x"] > hinted["x"]


def test_undo_by_shortcut_takes_back_a_whole_finish_and_focus_is_kept(visit):
    page = visit("board=KJQ/K/////&moves=2-f")
    page.press("#go-back", "Enter")
    expect(page.locator("#table")).to_be_focused()
    page.keyboard.type("12")
    page.click("#finish")
    for keys, home in (("", 52), ("Control+z", 48), ("Meta+Shift+z", 52), ("Meta+z", 48)):
        page.keyboard.press(keys or "Shift")
        expect(page.locator(HOME)).to_have_count(home)


@pytest.mark.slow
def test_two_slow_tabs_are_both_advised(visit):
    for page in [visit(f"board={ENDLESS}"), visit(f"board=/{ENDLESS[:-1]}"), visit("seed=984")]:
        expect(page.locator("#verdict")).to_contain_text("Winnable")


def test_an_address_that_is_cut_off_gives_the_moves_that_can_be_read(visit):
    page = visit("seed=1&moves=6-4x1,5-6x7,5-")
    expect(page.locator("#message")).to_contain_text("Move 3 in the address cannot be made")
    expect(page.locator("#score")).to_contain_text("2 tableau moves")
    page.goto(page.url.split("#")[0] + "#board=9/7Q4A8Q/J65")
    expect(page.locator("#seed-fault")).to_contain_text("does not hold a whole game")


def test_a_hint_ends_show_me(visit):
    page = visit("board=KTJ/Q/////")
    page.click("#show")
    expect(page.locator(HOME)).not_to_have_count(48)
    page.click("#hint")
    expect(page.locator("#reason")).to_contain_text("Move the J")
    assert page.locator(HOME).count() == 48


def test_the_address_holds_the_game(visit):
    page = visit(f"seed={2**64 - 1}")
    expect(page.locator("#title")).to_have_text(f"Seed {2**64 - 1}")
    page.goto(page.url.split("#")[0] + "#seed=1&moves=6-4x1,5-6x7")
    expect(page.locator("#score")).to_contain_text("2 tableau moves")
    page.click("#undo")
    expect(page.locator("#score")).to_contain_text("1 tableau move")
    page.reload()
    page.click("#redo")
    expect(page.locator("#score")).to_contain_text("2 tableau moves")
    page.go_back()
    expect(page.locator("#score")).to_contain_text("1 tableau move")


def test_show_me_plays_the_line_and_gives_the_game_back(visit):
    page = visit("board=KTJ/Q/////")
    page.click("#show")
    expect(page.locator(HOME)).to_have_count(52)
    expect(page.locator(HOME)).to_have_count(48)
    page.uncheck("#coach-on")
    expect(page.locator("#advice")).to_be_hidden()


def test_advice_for_a_position_that_was_left_is_dropped(visit):
    page, held = visit("board=KJQ/K/////"), []
    expect(page.locator("#verdict")).to_contain_text("Winnable")
    page.route("**/api/advice", lambda route: held.append((route, route.fetch())), times=1)
    page.keyboard.type("2f")
    while not held:
        page.wait_for_timeout(10)
    page.click("#undo")
    expect(page.locator("#verdict")).to_contain_text("Winnable")
    ((route, response),) = held
    assert "loss" in response.json()
    route.fulfill(response=response)
    page.wait_for_timeout(200)
    assert "Winnable" in page.inner_text("#verdict")


def test_a_stopped_server_is_said_to_be_and_hints_go_on_after_a_restart(browser):
    process, address = serve()
    page = browser.new_page()
    page.goto(f"{address}#seed=1&moves=6-4x1")
    expect(page.locator("#title")).to_have_text("Seed 1")
    process.kill()
    process.wait()
    page.click("#undo")
    expect(page.locator("#message")).to_contain_text("The server has stopped")
    assert page.url.endswith("#seed=1&moves=6-4x1")
    page.uncheck("#coach-on")
    page.check("#coach-on")
    expect(page.locator("#verdict")).to_have_text("No advice")
    page.click("#new")
    page.click("#edit")
    expect(page.locator("#entered")).to_contain_text("The server has stopped")
    page.keyboard.press("Escape")
    process, _ = serve(address.split(":")[2].strip("/"))
    try:
        expect(page.locator("#verdict")).to_contain_text("Winnable")
        expect(page.locator("#message")).to_be_empty()
        page.click("#hint")
        expect(page.locator("#reason")).to_contain_text("Move the")
    finally:
        process.kill()


def test_a_win_outlasts_a_server_that_stops_during_the_review(browser, address):
    page = browser.new_page()
    page.route("**/api/review", lambda route: route.abort(), times=1)
    page.goto(f"{address}#board=KQ//////&moves=auto")
    expect(page.locator("#message")).to_contain_text("The server has stopped")
    expect(page.locator("#verdict")).to_have_text("You won!")
    expect(page.locator("#summary")).to_contain_text("2 kept par")


def test_after_a_hint_the_columns_key_starts_on_the_hinted_card(visit):
    page = visit("seed=18")  # either 7 of column 6 could go onto the 8
    page.keyboard.press("h")
    expect(page.locator(".card.next")).to_have_count(7)
    page.keyboard.type("63")
    page.wait_for_url("**moves=6-3x7")


def test_a_run_is_marked_and_played_in_one_step(visit):
    page = visit("board=KQJT/KQJ/////")
    page.keyboard.press("h")
    expect(page.locator(".card.next")).to_have_count(7)
    page.click("#play-run")
    expect(page.locator(HOME)).to_have_count(52)


def test_a_drop_is_judged_by_the_card_and_an_undo_lets_a_dragged_card_go(visit):
    page = visit("board=KJQ/K/////")
    queen = page.locator('.card[data-pile="1"][data-rank="12"]')
    box, pitch = queen.bounding_box(), slot_point(page, 2)[0] - slot_point(page, 1)[0]
    edge = box["x"] + 4, box["y"] + 10
    drag(page, edge, (edge[0] + 0.8 * pitch, edge[1]))  # the pointer is still over column 1
    made(page, 1)
    page.mouse.move(*rank_point(page, 2))
    page.mouse.down()
    page.mouse.move(*slot_point(page, 6), steps=3)
    page.keyboard.press("u")
    expect(queen).to_have_count(1)
    expect(page.locator(".dragged")).to_have_count(0)
    assert queen.bounding_box() == box


def test_a_double_click_works_while_another_card_is_selected(visit):
    page = visit("board=KJQ/K/K////")
    page.mouse.click(*rank_point(page, 1, 2))
    page.mouse.dblclick(*rank_point(page, 2))
    page.wait_for_url("**moves=2-f")


@pytest.mark.parametrize("size", [(360, 640), (667, 320)])
def test_the_words_that_matter_are_in_view_on_a_phone(visit, size):
    page = visit("board=KJQ/K/////", *size)
    page.click("#hint")
    expect(page.locator("#warnings li")).to_be_in_viewport(ratio=0.99)
    page.keyboard.type("2f")
    expect(page.locator("#reason")).to_contain_text("has to get off")
    expect(page.locator("#reason")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#go-back")).to_be_in_viewport(ratio=0.99)
