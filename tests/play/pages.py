"""What the browser tests share."""

import pytest
from playwright.sync_api import expect

from tests.support import start

HOME = '.card[data-pile="foundation"]'
expect.set_options(timeout=60_000)


def serve(port=0, *options):
    process = start("play", "--no-browser", "--port", port, *options)
    return process, process.stdout.readline().strip()


def rank_point(page, column, count=1):
    cards = page.locator(f'.card[data-pile="{column}"] b').all()
    box = sorted((card.bounding_box() for card in cards), key=lambda box: box["y"])[-count]
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slot_point(page, target):
    box = page.locator(".slot").nth(7 if target == "foundation" else target - 1).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def made(page, moves):
    for _ in range(1000):
        if page.url.partition("moves=")[2].count("-") == moves:
            return
        page.wait_for_timeout(10)
    pytest.fail(f"move {moves} was not made")


def drag(page, source, target):
    page.mouse.move(*source)
    page.mouse.down()
    page.mouse.move(*target, steps=3)
    page.mouse.up()


def marked(page, mark):
    """The ranks of the cards with a mark, the buried one first."""
    cards = page.locator(f".card.{mark} b").all()
    return [it.inner_text() for it in sorted(cards, key=lambda it: it.bounding_box()["y"])]
