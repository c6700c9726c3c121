"""The server when things go wrong: stalled readers, dropped work, killed processes and replaced stores."""

import os
import shutil
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from harness import Server, eventually
from playwright.sync_api import expect

from hordekeeper.store.database import FILE_NAME

SLOW_ROUTE = "/panels/sizing"

reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds the server's workers in /proc")


@pytest.fixture
def server(home, tmp_path):
    """Whatever befalls it, it prints no traceback or warning."""
    log = tmp_path / "stderr"
    with log.open("w") as stderr, Server(home, stderr=stderr) as server:
        yield server
    assert log.read_text() == ""


def ask(server, path):
    """Send a request, and leave its answer unread."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", path, headers={"Authorization": f"Bearer {server.key}"})
    return closing(connection)


def stopped_worker(server):
    """The server's worker, held still so that its work cannot end by itself."""
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
    worker = int(eventually(children.read_text))
    eventually(lambda: b"hordekeeper.web.server.runner" in Path(f"/proc/{worker}/cmdline").read_bytes())
    os.kill(worker, signal.SIGSTOP)
    return worker


def has_ended(process_id):
    try:
        return "zombie" in Path(f"/proc/{process_id}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


@reads_proc
def test_work_whose_page_has_gone_is_stopped(server):
    server.say("example bridge")
    with ask(server, SLOW_ROUTE):
        worker = stopped_worker(server)
        server.say("12")  # a command does not wait for it
    eventually(lambda: has_ended(worker))


@reads_proc
def test_a_killed_worker_is_explained_and_the_next_request_works(server):
    server.say("example bridge")
    with ask(server, SLOW_ROUTE) as connection:
        os.kill(stopped_worker(server), signal.SIGKILL)
        assert b"stopped before it was done" in connection.getresponse().read()
    assert "stopped before" not in server.api.get(SLOW_ROUTE).raise_for_status().text


@reads_proc
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_server(server, how):
    server.say("example bridge")
    with ask(server, SLOW_ROUTE), ask(server, "/stream"):
        worker = stopped_worker(server)
        server.process.send_signal(getattr(signal, how))
        server.process.wait(60)
        if how == "SIGKILL":
            os.kill(worker, signal.SIGCONT)
        eventually(lambda: has_ended(worker))


@reads_proc
def test_a_stalled_stream_holds_up_neither_the_table_nor_its_end(server):
    with socket.socket() as stalled:
        # Small segments keep the server's send buffer small, so that a few screens fill it.
        stalled.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(
            f"GET /stream HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {server.key}\r\n\r\n".encode()
        )
        server.say("add 5000 zombies")
        for _ in range(60):
            assert server.api.post("/say", json={"command": "200"}).is_success
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_the_page_follows_a_backup_that_is_copied_over_the_store(home, server, visit, tmp_path):
    server.say("add 40 skeletons", "12")
    shutil.copy(home / FILE_NAME, tmp_path / "backup")
    page = visit(server.gm_link)
    server.say("20", "30")
    expect(page.locator("#result")).to_contain_text("30 damage")
    shutil.copy(tmp_path / "backup", home / FILE_NAME)
    expect(page.locator("#result")).to_contain_text("12 damage")
    page.fill("#box", "7")
    page.press("#box", "Enter")
    expect(page.locator("#result")).to_contain_text("7 damage")
