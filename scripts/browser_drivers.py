"""Firefox and WebKit, as Debian packages them, behind the few WebDriver commands that the scripts need."""

import json
import socket
import subprocess
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

ENTER = "\ue007"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_PATIENCE_SECONDS = 60

# Each command's name in Firefox's own protocol, and its method and path in WebDriver's.
_COMMANDS = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "FindElement": ("POST", "element"),
    "ElementClick": ("POST", "element/{id}/click"),
    "ElementSendKeys": ("POST", "element/{id}/value"),
    "NewWindow": ("POST", "window/new"),
    "GetWindowHandle": ("GET", "window"),
    "SwitchToWindow": ("POST", "window"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}


class Driver:
    def __init__(self, version: str, send: Callable[[str, dict[str, Any]], Any]) -> None:
        self.version, self._send = version, send

    def open(self, url: str) -> None:
        self._send("SetWindowRect", {"width": 1366, "height": 850})
        self._send("Navigate", {"url": url})

    def run(self, script: str, *arguments: object) -> Any:
        """The body of a function. A promise that it returns is awaited."""
        return self._send("ExecuteScript", {"script": script, "args": arguments})

    def click(self, xpath: str) -> None:
        self._send("ElementClick", {"id": self._find(xpath)})

    def type(self, xpath: str, text: str) -> None:
        self._send("ElementSendKeys", {"id": self._find(xpath), "text": text})

    def window(self) -> str:
        return str(self._send("GetWindowHandle", {}))

    def new_window(self) -> str:
        return str(self._send("NewWindow", {"type": "window"})["handle"])

    def switch_to(self, window: str) -> None:
        self._send("SwitchToWindow", {"handle": window})

    def screenshot(self, path: Path) -> None:
        path.write_bytes(b64decode(self._send("TakeScreenshot", {"full": False})))

    def _find(self, xpath: str) -> str:
        return str(self._send("FindElement", {"using": "xpath", "value": xpath})[_ELEMENT])


@contextmanager
def firefox() -> Iterator[Driver]:
    """Debian has no geckodriver, so this speaks Marionette: JSON, each message after its length and a colon."""
    port = _free_port()
    with TemporaryDirectory() as profile:
        Path(profile, "user.js").write_text(f'user_pref("marionette.port", {port});\n')
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
        with _running(command), _connect(port) as connection, connection.makefile("rb") as answers:
            ids = count(1)

            def receive() -> Any:
                length = b"".join(iter(lambda: answers.read(1) or b":", b":"))
                return json.loads(answers.read(int(length)))

            def send(name: str, parameters: dict[str, Any]) -> Any:
                message = json.dumps([0, next(ids), f"WebDriver:{name}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise RuntimeError(f"{name}: {error['message']}")
                return result.get("value", result) if isinstance(result, dict) else result

            receive()  # its greeting
            yield Driver(send("NewSession", {})["capabilities"]["browserVersion"], send)


@contextmanager
def webkit() -> Iterator[Driver]:
    """It needs a display. Without one, run the script under `xvfb-run`."""
    port = _free_port()
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}/session", trust_env=False, timeout=_PATIENCE_SECONDS)
    with _running(["WebKitWebDriver", f"--port={port}"]), client:
        _connect(port).close()
        session = _value(client.post(f"http://127.0.0.1:{port}/session", json={"capabilities": {}}))

        def send(name: str, parameters: dict[str, Any]) -> Any:
            method, path = _COMMANDS[name]
            address = f"{session['sessionId']}/{path.format_map(parameters)}"
            return _value(client.request(method, address, json=parameters if method == "POST" else None))

        try:
            yield Driver(session["capabilities"]["browserVersion"], send)
        finally:
            client.delete(session["sessionId"])


def _value(response: httpx.Response) -> Any:
    if response.is_error:
        raise RuntimeError(f"{response.url.path}: {response.text}")
    return response.json()["value"]


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def _connect(port: int) -> socket.socket:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port), _PATIENCE_SECONDS)
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


@contextmanager
def _running(command: list[str]) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()
