"""Reading and writing exports and backups, which may be large."""

from pathlib import Path
from typing import IO

import click

from hordekeeper.rules.limits import Limit
from hordekeeper.store.transfer.files import write_new

NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_CHUNK = 1 << 20


def read_up_to(limit: Limit, file: IO[bytes]) -> bytes:
    if file.seekable():  # a file on disk is refused unread
        limit.check(file.seek(0, 2))
        file.seek(0)
    content = bytearray()
    while chunk := file.read(_CHUNK):
        content += chunk
        limit.check(len(content))
    return bytes(content)


def write_file(path: Path, content: bytes) -> None:
    try:
        write_new(path, content)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None
