"""What the server answers, and what it refuses."""

import mimetypes
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import ifaddr
import pytest

from tests.support import ENDLESS, SEED_1, finish, start, wait_until
from yukon_solver.play import coach, server
from yukon_solver.play.server import create_app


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


def test_a_tab_ends_only_its_own_question_and_the_work_is_bounded(monkeypatch):
    monkeypatch.setattr(coach, "HINT_SECONDS", float("inf"))
    monkeypatch.setattr(coach, "MOST_QUESTIONS", 2)
    adviser = coach.Coach()

    def headline(tab):
        return adviser.advice({"seed": "7", "tab": tab}).get("headline")

    with ThreadPoolExecutor(2) as pool:
        first, second = (pool.submit(adviser.advice, {"board": ENDLESS, "tab": it}) for it in "ab")
        wait_until(lambda: not adviser._turns._value)
        assert adviser.advice({"seed": "7", "tab": "c"}) == {"wait": "busy"}
        assert "5 more" in wait_until(lambda: headline("a"))
        assert (first.result(), second.done()) == ({"wait": "overtaken"}, False)
        wait_until(lambda: headline("b"))
    assert not adviser._stops


def test_compiling_is_said_to_be(client, monkeypatch):
    monkeypatch.setattr(coach, "is_prepared", lambda _: False)
    assert client.post("/api/advice", json={"seed": "1"}).json == {"wait": "compiling"}
    assert client.post("/api/table", json={"seed": "1"}).json["legal"]


def test_a_review_gives_par_and_names_the_card_and_the_unit(client):
    found = client.post("/api/review", json={"board": "KJQ/KQ/////", "moves": "2-f"}).json
    assert found["par"] == {"text": "par 0", "proven": True}
    assert found["costly"][0]["text"] == "Move 1 wastes 1 move: the Q from column 2 to a foundation"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("KS/QH/////", "would not hold"),
        ("K//////\nK//////", "there are 2 boards"),
        ("1: K\n2: Q\n3: -\n4: -\n6: -\n7: -", "column 5 is missing"),
    ],
)
def test_no_message_advises_a_flag(client, text, message):
    error = client.post("/api/read", json={"text": text}).json["error"]
    assert message in error
    assert "--" not in error


def test_a_full_stop_may_follow_an_empty_column(client):
    text = "\n".join(f"Column {n}: {'K.' if n == 1 else 'empty.'}" for n in range(1, 8))
    assert client.post("/api/read", json={"text": text}).json["board"] == "K//////"


def test_the_usual_port_is_tried_first(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", port := taken.getsockname()[1])
        with server._listener(server.THIS_MACHINE, None) as other:
            assert other.getsockname()[1] != port
    with server._listener(server.THIS_MACHINE, None) as usual:
        assert usual.getsockname()[1] == port


def test_the_command_prints_its_address_and_ends_on_ctrl_c():
    process = start("play", "--seed", 1, "--after", "6-4", "--no-browser", "--port", 0)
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


def test_a_list_with_bullets_and_a_wrong_card_gets_no_face_down_cards(client):
    wrong = SEED_1.replace("A", "5", 1)
    text = "\n".join(f"* {' '.join(column)}" for column in wrong.split("/"))
    assert client.post("/api/read", json={"text": text}).json["board"] == wrong


@pytest.mark.parametrize(
    ("board", "foundations", "status", "suspects"),
    [
        ("9//////", "", "not finished: 1 of 52 cards", []),
        ("KQ9/KJT//Q/J//", "K K 9 8", "too few 10s (add 1)", []),
        ("KQ9/KJT//Q/JT9//", "K K 9 8", "too many 9s (remove 1)", ["9"]),
        ("KQ/X/////", "", "column 2 ends with a face-down card", []),
    ],
)
def test_a_draft_is_judged_by_its_stated_foundations(client, board, foundations, status, suspects):
    found = client.post("/api/check", json={"board": board, "foundations": foundations}).json
    assert (status in found["status"], found["suspects"]) == (True, suspects)


def test_with_a_secret_every_request_needs_it_or_its_cookie():
    client = create_app(coach.Coach(), ["127.0.0.2"], "open-sesame").test_client()

    def status(path, method="GET", **options):
        return client.open(path, "http://127.0.0.2", method=method, **options).status_code

    question = {"method": "POST", "json": {"seed": "1"}}
    for path in ("/", "/?secret=", "/?secret=%C3%A9", "/static/play.js", "/shared/table.js", "/no"):
        assert status(path) == 403
    assert status("/api/table", **question) == 403
    assert status("/?secret=open-sesame") == status("/api/table", **question) == 200
    assert status("/api/table", **question, headers={"Origin": "http://example.test"}) == 403
    assert client.get("/?secret=open-sesame", "http://example.test").status_code == 400


def test_a_host_is_an_address_and_all_addresses_lead_with_one_that_others_can_reach(
    refused, monkeypatch
):
    assert "IPv4 address" in refused("play", "--host", "my-laptop")
    ips = [ifaddr.IP(it, 24, "card") for it in ("127.0.0.1", "169.254.1.1", "192.168.1.5")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("card", "card", ips)])
    assert server._addresses_for("0.0.0.0") == ["192.168.1.5", "169.254.1.1", "127.0.0.1"]
