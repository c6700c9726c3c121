"""The real command, server and browser, for the tests and the benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

HORDE = shutil.which("horde", path=Path(sys.executable).parent)
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def environment(home, **more):
    return os.environ | {"HORDE_HOME": str(home)} | more


def horde(home, *arguments, stdin="", **more):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [HORDE, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, env=environment(home, **more), timeout=120)
    return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode(), done.stderr.decode())


def eventually(look, seconds=60):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return seen


class Server:
    """`horde serve` in its own process, on loopback. `prefix` is a command to run it under."""

    def __init__(self, home, port=0, *, options=(), prefix=(), stderr=None):
        self.home, self.port = home, port
        self._command, self._stderr = [*prefix, HORDE, "serve", "--no-browser", *options], stderr
        self.start()

    def start(self):
        command = [*self._command, *([] if self.port is None else ["--port", str(self.port)])]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._stderr, env=environment(self.home), encoding="utf-8"
        )
        self.gm_link, self.players_link = (re.search(r"http\S+", self.process.stdout.readline())[0] for _ in range(2))
        self.url, self.key = self.gm_link.split("/?key=")
        self.port, self.players_key = int(self.url.rpartition(":")[2]), self.players_link.rpartition("=")[2]
        headers = {"Authorization": f"Bearer {self.key}"}
        self.api = httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60)

    def stop(self):
        self.api.close()
        self.process.kill()
        self.process.communicate()

    def say(self, *commands):
        for command in commands:
            response = self.api.post("/api/commands", json={"command": command})
            assert response.is_success, response.text
        return response.json()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


def system_chromium():
    names = [os.environ.get("HORDE_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium(executable=None):
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable or system_chromium(), args=["--disable-quic"])
        yield browser
        browser.close()


def press_print(sheet):
    """Whether the sheet's button asks the browser to print, and is then left off the paper."""
    sheet.evaluate("() => { window.print = () => (window.printed = true); }")
    sheet.get_by_role("button", name="Print").click()
    sheet.emulate_media(media="print")
    return sheet.evaluate("window.printed") and sheet.locator("#print").is_hidden()
