"""The files that a file's name, a folder or a pattern stands for."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path

from hordekeeper.errors import MalformedError

SUFFIXES = (".db", ".htm", ".html", ".json", ".markdown", ".md", ".monster", ".txt", ".xml", ".yaml", ".yml")
"""Of the files in a folder that may hold stat blocks."""


def files_at(name: str) -> list[Path]:
    """Windows' shells expand no pattern, so `*.json` and `vault/**/*.md` are expanded here."""
    name = os.path.expanduser(name)  # noqa: PTH111 (a pattern is no path)
    matches = [name] if os.path.lexists(name) else glob.glob(name, recursive=True)  # noqa: PTH207 (it may be absolute)
    paths = sorted(map(Path, matches))
    files = [file for path in paths for file in (_in_folder(path) if path.is_dir() else [path])]
    if not files:
        raise MalformedError("It holds no file that can be imported." if paths else "There is no such file.")
    return files


def _in_folder(folder: Path) -> Iterator[Path]:
    """Hidden files and folders, such as a vault's settings and its trash, are passed over."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(parent, name)
            if path.suffix.lower() in SUFFIXES and not name.startswith(".") and path.is_file():
                yield path
