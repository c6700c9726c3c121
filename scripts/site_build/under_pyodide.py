"""The part of the build that runs under Pyodide. `assembly.py` mounts the folders that it names."""

from pathlib import Path
from tempfile import mkdtemp

from packing import File, compiled, write_archive, write_stdlib
from starlette.types import Message

from hordekeeper import Table
from hordekeeper.web.app import create_app
from hordekeeper.web.hub import Hub
from hordekeeper.web.offline.runner import BrowserRunner
from hordekeeper.web.offline.site import COMPILED_TEMPLATES
from hordekeeper.web.rendering import environment

SITE = Path("/site")


async def empty_page(path: str) -> bytes:
    """A page as an empty table serves it."""
    messages: list[Message] = []

    async def send(message: Message) -> None:
        messages.append(message)

    with Table.scratch() as table:
        app = create_app(Hub(table, BrowserRunner(None)))
        await app({"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}, None, send)
    return messages[-1]["body"]


def compiled_templates() -> list[File]:
    folder = Path(mkdtemp())
    environment.compile_templates(folder, zip=None, ignore_errors=False)
    place = COMPILED_TEMPLATES.relative_to("/src")
    return [(f"{place}/{name}", content) for name, content in compiled(folder)]


async def main() -> None:
    (SITE / "index.html").write_bytes(await empty_page("/"))
    (SITE / "players.html").write_bytes(await empty_page("/players"))
    write_stdlib(SITE / "python/stdlib.bin")
    write_archive(SITE / "python/heavy.bin", compiled(Path("/heavy")))
    write_archive(
        SITE / "python/table.bin", [*compiled(Path("/table")), *compiled(Path("/src")), *compiled_templates()]
    )
