"""The web pages, in a real browser if there is one."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support import LOST_DEAL, move_of
from yukon_solver import Board, deal, solve
from yukon_solver.batch.summary import ParSummary
from yukon_solver.batch.tasks import Answer
from yukon_solver.game.board import positions
from yukon_solver.render.stats import par_findings

MARKUP = "<img src=x onerror=alert(1)>&amp;"
HOME = '.card[data-pile="foundation"]'


@pytest.fixture
def visit(browser, tmp_path):
    """Opens page.html offline, and fails on any error in the console or any other request."""
    problems = []

    def open_page(width=1200, height=800):
        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        url = (tmp_path / "page.html").as_uri()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message))
        page.on(
            "request", lambda request: request.url.split("#")[0] != url and problems.append(request)
        )
        page.goto(url)
        return page

    yield open_page
    assert not problems


def test_stepping_through_a_win(cli, visit):
    first = cli("--seed", 1, "--jobs", 1, "--html", "page.html", "--json").json["moves"][0]
    page = visit()
    expect(page.locator(".card")).to_have_count(52)
    page.click("#forward")
    expect(page.locator(f'.moving[data-pile="{first["to"]}"]')).to_have_count(first["count"])
    for _ in range(59):
        page.keyboard.press("ArrowRight")
    expect(page.locator(HOME)).to_have_count(52)
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    expect(page.locator(HOME)).to_have_count(50)
    page.locator("#moves button").nth(57).click()
    expect(page.locator("#status")).to_contain_text("58 of 60")
    assert page.locator("#moves button").nth(57).get_attribute("aria-current") == "step"
    expect(page.locator(HOME)).to_have_count(49)
    page.click("#play")
    expect(page.locator(HOME)).to_have_count(52, timeout=60_000)
    page.click("#play")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#play")).to_have_text("Play")


def test_a_mid_game_on_a_phone_with_a_hostile_file_name(cli, visit, tmp_path):
    (tmp_path / MARKUP).write_text("KQ9/KJT//Q/JT//")
    cli("--board", MARKUP, "--html", "page.html")
    page = visit(360, 640)
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(HOME)).to_have_count(43)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#end")).to_be_in_viewport(ratio=1)
    page.click("#end")
    expect(page.locator(HOME)).to_have_count(52)
    expect(page.locator("#status")).to_have_text("The game is won.")


def test_an_unwinnable_deal_shows_its_board(cli, visit):
    cli("--position", LOST_DEAL, "--html", "page.html")
    page = visit()
    expect(page.locator("#verdict")).to_contain_text("Unwinnable")
    expect(page.locator(".loss")).to_contain_text("has to get off")
    expect(page.locator(".card.stuck")).to_have_count(len(solve(Board.parse(LOST_DEAL)).stuck))


HIDDEN_RANKS = """() => [...document.querySelectorAll('.card:not([data-pile="foundation"]) b')]
  .filter((rank) => {
    const box = rank.getBoundingClientRect();
    const x = box.x + box.width / 2;
    const at = (share) => document.elementFromPoint(x, box.y + box.height * share);
    return at(0.2) !== rank || at(0.85) !== rank;
  }).length"""


@pytest.mark.parametrize("size", [(360, 640), (667, 320), (390, 720), (844, 390), (1280, 800)])
def test_every_rank_of_the_tallest_column_is_in_view(cli, visit, size):
    moves = cli("--seed", 9, "--quick", "--html", "page.html", "--json").json["moves"]
    boards = positions(deal(9), map(move_of, moves))
    heights = [max(map(len, board.columns)) for board in boards]
    assert max(heights) >= 38
    page = visit(*size)
    page.emulate_media(reduced_motion="reduce")
    for made in sorted({17, 18, 25, 26, heights.index(max(heights))}):
        page.goto(f"{page.url.split('#')[0]}#{made}")
        page.reload()
        expect(page.locator("#status")).to_contain_text(f"{made + 1} of")
        assert page.evaluate(HIDDEN_RANKS) == 0, made
        assert page.locator("#table .landing").count()
    assert page.locator("#back").bounding_box()["height"] >= 44


def test_space_after_a_click_plays_and_does_not_press_the_button_again(cli, visit):
    cli("--seed", 7, "--html", "page.html")
    page = visit()
    page.click("#forward")
    page.keyboard.press(" ")
    expect(page.locator("#play")).to_have_text("Pause")


def test_a_reviewed_game_shows_its_grades_and_stops_at_the_loss(verify, visit):
    verify("KJQ/KQ/////", "1-3 2-f 2-f 3-1", "--review", "--html", "page.html")
    page = visit()
    grades = ["wastes 1 move; better", "wastes 1 move", "loses the game"]
    expect(page.locator(".grade")).to_contain_text(grades)
    page.click("#play")
    expect(page.locator("#status")).to_contain_text("Move 3 lost the game", timeout=60_000)
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator(".losing [aria-current] + .loss")).to_contain_text("has to get off")
    page.click("#end")
    expect(page.locator(".card.stuck")).to_have_count(3)
    page.click("#verdict a")
    expect(page.locator("#status")).to_contain_text("Move 3 lost the game")


def test_a_reviewed_game_that_began_lost_says_why(verify, visit):
    verify("KJQ//////", "1-2", "--review", "--html", "page.html")
    page = visit()
    expect(page.locator("#verdict")).to_contain_text("Unwinnable")
    expect(page.locator(".loss")).to_contain_text("has to get off")


def test_a_solution_gives_its_purposes_and_marks_what_is_left_down(cli, visit):
    cli("--position", "KJQ/K/////", "--html", "page.html")
    page = visit()
    expect(page.locator(".note")).to_contain_text(["frees the Jack", "leave the King in column 2"])
    expect(page.locator(".card.held")).to_have_count(1)


def test_ties_that_the_report_leaves_out_are_counted():
    par = ParSummary(Counter({6: 14}), [], *[[Answer(n, "winnable", 6, 6) for n in range(10)]] * 2)
    assert (
        "par 6, seeds 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 4 more deals" in list(par_findings(par))[1]
    )


def test_the_report_is_self_contained_and_keeps_text_as_text(cli, tmp_path):
    cli("batch", 2, 7, "--optimal", "--player", "random", "--out", MARKUP)
    assert cli("stats", MARKUP, "--html", "page.html").code == 0
    html = (tmp_path / "page.html").read_text()
    assert html.count("<svg") == 2
    assert "<td>50.0%</td>" in html
    assert "An arrow means" in html
    assert "Mean par of 2 winnable deals: 5.500" in html
    assert "&lt;img src=x onerror=alert(1)&gt;&amp;amp;" in html
    assert not re.search(r'<img|<script|href="(?!#|data:)', html)


def test_a_list_of_boards_gets_no_plot_of_an_interval(cli, tmp_path):
    (tmp_path / "boards").write_text(LOST_DEAL)
    cli("batch", "--boards", "boards", "--out", "a.run")
    cli("stats", "a.run", "--html", "page.html")
    assert "interval" not in (tmp_path / "page.html").read_text().lower()


@pytest.mark.parametrize("size", [(360, 640), (667, 320)])
def test_the_reason_for_a_loss_is_in_view_on_a_phone(verify, visit, size):
    verify("KJQ/KQ/////", "1-3 2-f 2-f 3-1", "--review", "--html", "page.html")
    page = visit(*size)
    page.click("#verdict a")
    expect(page.locator(".loss")).to_be_in_viewport(ratio=0.99)
