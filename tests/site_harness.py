"""A plain file host and a browser with a lasting profile, for the site's tests and its benchmark."""

import os
import signal
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from harness import LAPTOP, eventually, system_chromium
from playwright.sync_api import expect, sync_playwright

SUB_PATH = "/some/where/"
PATIENCE_MS = 90_000


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH)) if path.startswith(SUB_PATH) else ""

    def log_message(self, *message):
        pass


class FileHost:
    """Serves a folder on loopback, under a sub-path and with no headers of its own."""

    def __init__(self, folder):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


class Browser:
    """Chromium. `faults` gathers script errors and breaches of a page's policy, which forbids other hosts."""

    def __init__(self, profile):
        self._profile = profile
        self._playwright = sync_playwright().start()
        self.faults = []
        self.launch()

    def launch(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self._profile, executable_path=system_chromium(), args=["--disable-quic"], **LAPTOP
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda fault: self.faults.append(fault.error))
        self.context.on("console", self._hear)

    def kill(self):
        """End all of this browser's processes at once, with no chance to save anything."""
        tools = self.context.browser.new_browser_cdp_session()
        processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
        with self.context.expect_event("close"):
            for process in processes:
                with suppress(ProcessLookupError):
                    os.kill(process["id"], signal.SIGKILL)

    def _hear(self, message):
        print(message.text)
        if "Content Security" in message.text or "Traceback" in message.text:
            self.faults.append(message.text)

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return page

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.context.close()
        self._playwright.stop()


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE_MS)


def wait_until_kept_for_offline(page):
    eventually(lambda: page.evaluate("async () => (await import('./site/page/releases.js')).worksOffline()"))


def enter(page, command):
    page.fill("#box", command)
    page.press("#box", "Enter")


def say(page, command, answer):
    enter(page, command)
    shows(page, "#result", answer)


def request(page, path, body=None):
    """Ask the table directly, as the page's scripts do."""
    script = """async ([path, body]) => {
        const { request } = await import("./static/transport.js");
        const content = Array.isArray(body) ? new Blob([new Uint8Array(body)]) : body;
        return request(path, { body: content ?? undefined, timeout: 90000 });
    }"""
    return page.evaluate(script, [path, list(body) if isinstance(body, bytes) else body])


def download(page, path):
    with page.expect_download() as saving:
        page.evaluate("async (path) => (await import('./static/transport.js')).download(path)", path)
    return saving.value.path()
