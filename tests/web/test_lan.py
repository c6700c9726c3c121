"""`horde serve --lan`, between two network namespaces that reach nothing but each other."""

import io
import os
import re
import shutil
import subprocess
from itertools import takewhile

import numpy as np
import pytest
import zxingcpp
from harness import HORDE, PHONE, Server, chromium, environment, eventually, system_chromium
from PIL import Image
from playwright.sync_api import Error, expect

COMPUTER_ADDRESS, PHONE_ADDRESS = "192.168.77.1", "192.168.77.2"
# The top and bottom halves of each character with which a terminal draws a QR code, where 255 is light.
HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def ip(command):
    return subprocess.run(["ip", *command.split()], check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def hosts():
    """The commands that run a program on the computer and on the phone."""
    computer, phone = (f"horde-{name}-{os.getpid()}" for name in ("computer", "phone"))
    try:
        ip(f"netns add {computer}")
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs Linux's `ip`, and the right to make network namespaces")
    try:
        ip(f"netns add {phone}")
        ip(f"-n {computer} link add wifi type veth peer name wifi netns {phone}")
        for host, address in ((computer, COMPUTER_ADDRESS), (phone, PHONE_ADDRESS)):
            ip(f"-n {host} address add {address}/24 dev wifi")
            ip(f"-n {host} link set wifi addrgenmode none")
            ip(f"-n {host} link set wifi up")
            ip(f"-n {host} link set lo up")
        # Chromium drops its requests when the network changes, as by a late IPv6 address or a link coming up.
        eventually(lambda: all("state UP" in ip(f"-n {host} link show wifi") for host in (computer, phone)))
        yield [[shutil.which("ip"), "netns", "exec", host] for host in (computer, phone)]
    finally:
        for host in (computer, phone):
            subprocess.run(["ip", "netns", "delete", host], capture_output=True)


@pytest.fixture(scope="module")
def computer(hosts):
    return hosts[0]


@pytest.fixture(scope="module")
def browser(hosts, tmp_path_factory):
    """Runs on the phone, and so does every page that `visit` opens."""
    if not system_chromium():
        pytest.skip("needs the system's Chromium")
    launcher = tmp_path_factory.mktemp("phone") / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {" ".join(hosts[1])} "{system_chromium()}" --no-proxy-server "$@"\n')
    launcher.chmod(0o700)
    with chromium(launcher) as browser:
        yield browser


def scan(picture):
    return zxingcpp.read_barcode(picture).text


def printed_codes(server):
    """The links in the QR codes that the server prints as it starts."""
    printed = "".join(takewhile(lambda line: "Ctrl+C" not in line, server.process.stdout))
    links = []
    for drawing in re.findall(r"(?m)(?:^[█▀▄][█▀▄ ]+\n)+", printed):
        rows = [[HALVES[mark][half] for mark in line] for line in drawing.splitlines() for half in (0, 1)]
        links.append(scan(np.kron(rows, np.ones((4, 4))).astype(np.uint8)))
    return links


def codes_on_screen(page):
    panel = page.evaluate("async () => (await fetch('panels/share')).text()")
    picture = page.context.new_page()
    links = []
    for code in re.findall(r'(?s)<svg[^>]*class="segno".*?</svg>', panel):
        picture.set_content(code)
        links.append(scan(Image.open(io.BytesIO(picture.locator("svg").screenshot()))))
    picture.close()
    return links


def test_phones_join_by_the_qr_codes_and_only_the_gms_runs_the_fight(home, computer, visit):
    with Server(home, options=["--lan"], prefix=computer) as server:
        address = f"http://{COMPUTER_ADDRESS}:{server.port}"
        players_link, gm_link = printed_codes(server)
        assert players_link == f"{address}/players?key={server.players_key}"
        assert gm_link == f"{address}/?key={server.key}"

        player, gm = visit(players_link, PHONE), visit(gm_link, PHONE)
        assert codes_on_screen(gm) == [players_link, gm_link]
        gm.fill("#box", "add 37 skeletons")
        gm.press("#box", "Enter")
        expect(player.locator("body")).to_contain_text("37", timeout=30_000)

        passed_on = visit(player.url, PHONE)
        expect(passed_on.locator("body")).to_contain_text("37")
        assert passed_on.goto(address).status == 401


def test_without_lan_a_phone_cannot_connect(home, computer, visit):
    with Server(home, prefix=computer) as server, pytest.raises(Error, match="CONNECTION_REFUSED"):
        visit(server.players_link.replace("127.0.0.1", COMPUTER_ADDRESS), PHONE)


@pytest.mark.parametrize(("first", "second"), [([], ["--lan"]), (["--lan"], []), (["--lan"], ["--lan"])])
def test_two_servers_never_share_a_port(home, computer, first, second):
    with Server(home, options=first, prefix=computer) as server:
        command = [*computer, HORDE, "serve", "--no-browser", "--port", str(server.port), *second]
        refused = subprocess.run(command, env=environment(home), capture_output=True, text=True, timeout=60)
        assert "is in use" in refused.stderr
