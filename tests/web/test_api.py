import json
import re
import sqlite3
from contextlib import closing

import httpx
import pytest
from harness import Server, horde
from playing import RATS

from hordekeeper.store.database import FILE_NAME
from hordekeeper.web.app import ROUTES
from hordekeeper.web.server.listening import USUAL_PORT, listen


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def test_the_api_answers_the_same_document_as_the_terminal(home, server):
    posted = server.say(RATS, "12")
    assert posted.pop("reply")["text"].startswith("12 damage")
    assert (
        server.api.get("/api/fight").json()
        == json.loads(horde(home, "show", "--json").stdout)
        == posted | {"reply": None}
    )


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b'{"command": "fierball"}', 400, "Did you mean fireball"),
        (b'{"command": "12"}', 409, "no horde"),
        (b'{"command": 12}', 400, "command"),
        (b'{"command": "\\ud800"}', 400, "JSON"),
        (b"[" * 9_000, 413, "50 levels"),
        (b'{"command": "' + b"1 " * 600 + b'"}', 413, "1,000 characters"),
        (iter([b" " * 10_000] * 3), 413, "16,000 bytes"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, bytes | str | int) else "chunked",
)
def test_a_refusal_is_a_4xx_with_its_message(server, body, status, message):
    response = server.api.post("/api/commands", content=body)
    assert response.status_code == status
    assert message in response.json()["error"]


def test_a_retried_request_applies_once_even_across_a_restart(server):
    def send():
        response = server.api.post("/api/commands", json={"command": "10"}, headers={"Idempotency-Key": "k"})
        return response.json()["combatants"][0]["count"]

    server.say(RATS)
    key, first = server.key, send()
    server.stop()
    server.start()
    assert (server.key, first, send()) == (key, 39, 39)


def test_without_the_gms_key_no_route_serves_or_changes_the_fight(server, stranger):
    server.say(RATS)
    for key in (None, "", "wrong", server.players_key):
        headers = {"Authorization": f"Bearer {key}", "Cookie": f"horde-gm-{server.port}={key}"} if key else {}
        for route in ROUTES:
            if key == server.players_key and route.path.startswith("/players"):
                continue
            path, method = re.sub(r"\{.*?\}", "1", route.path), min(route.methods)
            response = stranger.request(method, path, params={"key": key}, headers=headers | {"Origin": server.url})
            assert (response.status_code, "rats" in response.text) == (401, False), path


def test_the_link_is_exchanged_for_a_cookie_that_only_our_own_pages_can_use(server, stranger):
    response = stranger.get(server.gm_link)
    assert (response.status_code, response.headers["location"]) == (303, "./")
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "default-src 'none'" in stranger.get("/").headers["content-security-policy"]

    def status(**headers):
        return stranger.post("/say", json={"command": "pc Ana"}, headers=headers).status_code

    assert [status(), status(Origin="http://127.0.0.1:1"), status(Origin="null")] == [401, 403, 403]
    assert status(Origin=server.url) == 200


def test_another_host_name_is_refused_even_with_the_key(server):
    assert server.api.get("/api/fight", headers={"Host": f"tavern.example:{server.port}"}).status_code == 400
    assert server.api.get("/api/fight", headers={"Host": f"localhost:{server.port}"}).status_code == 200


def test_it_listens_on_loopback_and_steps_aside_for_a_busy_port(home):
    with listen(None, lan=False) as first, Server(home, port=None) as second:
        host, port = first.getsockname()
        assert (host, port >= USUAL_PORT, second.port > port) == ("127.0.0.1", True, True)
        assert "in use" in horde(home, "serve", "--no-browser", "--port", port).stderr


def test_a_failed_save_is_an_error_and_never_reaches_the_screen(home, server):
    server.say(RATS)
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        database.execute("CREATE UNIQUE INDEX no_second_step ON steps (fight) WHERE number > 0")
    response = server.api.post("/say", json={"command": "170"})
    assert (response.status_code, "Nothing was saved" in response.json()["error"]) == (507, True)
    assert "170" not in server.api.get("/").text.partition('id="result"')[2]


def test_the_players_address_keeps_its_key_and_never_the_gms(server, stranger):
    assert stranger.get(server.players_link).status_code == 200
    with stranger.stream("GET", "/players/stream") as stream:
        assert stream.status_code == 200
    for address in ("/players", f"/players?key={server.key}"):
        assert stranger.get(address, follow_redirects=True).url == server.players_link
    assert stranger.get("/").status_code == 401


def test_a_link_without_its_key_gets_a_page_that_says_what_to_do(server, visit):
    page = visit(f"{server.url}/players?key=revoked")
    assert "Ask your GM for the players' link" in page.inner_text("main")
    assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('p')).fontSize)") >= 20


def test_a_backup_restores_on_another_server_and_a_bad_one_is_refused(server, tmp_path):
    server.say(RATS, "fight rename Cellar")
    backup = server.api.get("/backup")
    assert re.search(r"hordekeeper-\d{4}-\d\d-\d\d\.sqlite3", backup.headers["content-disposition"])
    with Server(tmp_path / "other") as other:
        assert "not a backup" in other.api.post("/restore", content=backup.content[100:]).json()["error"]
        assert "1 fight" in other.api.post("/restore", content=backup.content).json()["message"]
        assert "Cellar" in other.say("fights")["reply"]["text"]
