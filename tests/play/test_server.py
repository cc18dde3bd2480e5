"""What the server answers, and what it refuses."""

import mimetypes
import signal
import socket
import threading
from urllib.request import urlopen

import pytest

from tests.support import ENDLESS, finish, start, wait_until
from yukon_solver.play import coach
from yukon_solver.play.app import create_app


@pytest.fixture
def client():
    return create_app(coach.Coach()).test_client()


def test_other_hosts_other_sites_and_large_requests_are_refused(client):
    def status(**options):
        return client.post("/api/table", **{"json": {"seed": "1"}} | options).status_code

    assert status() == status(headers={"Origin": "http://localhost"}) == 200
    assert status(headers={"Host": "example.test"}) == 400
    assert status(headers={"Origin": "http://example.test"}) == 403
    assert status(json=None, data='{"seed": "1"}', content_type="text/plain") == 415
    assert status(json={"seed": "1", "moves": " " * 2**20}) == 413
    assert status(json={"seed": 1}) == status(json=[]) == 400


def test_a_game_has_a_greatest_length(client):
    game = {"board": "K//////", "moves": "1-2 2-1 " * 501}
    assert "1,000 moves" in client.post("/api/table", json=game).json["error"]


def test_a_new_question_ends_the_search_for_an_earlier_one(monkeypatch):
    monkeypatch.setattr(coach, "HINT_SECONDS", float("inf"))
    adviser, answers = coach.Coach(), []
    slow = threading.Thread(target=lambda: answers.append(adviser.advice({"board": ENDLESS})))
    slow.start()
    wait_until(adviser._turn.locked)
    assert adviser.advice({"seed": "7"})["to_go"] == "5"
    slow.join()
    assert answers == [{"overtaken": True}]


def test_compiling_shows_as_progress(client, monkeypatch):
    monkeypatch.setattr(coach.loading, "is_loaded", lambda: False)
    assert 0 < client.post("/api/advice", json={"seed": "1"}).json["compiling"] < 1
    assert client.post("/api/table", json={"seed": "1"}).json["legal"]


def test_the_command_prints_its_address_and_ends_on_ctrl_c():
    process = start("play", "--seed", 1, "--after", "6-4", "--no-browser")
    address = process.stdout.readline().strip()
    assert address.startswith("http://127.0.0.1:")
    assert address.endswith("/#seed=1&moves=6-4x1")
    with urlopen(address) as page:
        assert b"Yukon One Suit" in page.read()
    process.send_signal(signal.SIGINT)
    assert finish(process).returncode == 130


def test_a_port_in_use_is_named(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refused("play", "--port", taken.getsockname()[1], "--no-browser")


def test_the_types_do_not_depend_on_the_system(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    assert client.get("/static/play.js").mimetype == "text/javascript"
    assert client.get("/shared/table.css").mimetype == "text/css"
