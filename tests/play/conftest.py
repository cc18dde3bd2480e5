import pytest
from playwright.sync_api import expect

from tests.play.pages import serve


@pytest.fixture(scope="module")
def address():
    process, address = serve()
    yield address
    process.kill()


@pytest.fixture
def visit(browser, address):
    """Fails on any error in the console, and on any request that leaves the server."""
    problems, pages = [], []

    def open_game(game, width=1280, height=800, **options):
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, reduced_motion="reduce", **options)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message))
        page.on("request", lambda it: it.url.startswith(address) or problems.append(it))
        page.goto(f"{address}#{game}")
        expect(page.locator(".card:visible")).to_have_count(52)
        pages.append(page)
        return page

    yield open_game
    for page in pages:
        page.close()
    assert not problems
