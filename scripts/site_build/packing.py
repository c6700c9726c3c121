"""Compile and pack the site's Python. This runs under Pyodide, since bytecode must come from the same version."""

import gzip
import io
import marshal
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path

File = tuple[str, bytes]

_STDLIB = Path("/lib/python314.zip")
_UNUSED_STDLIB = (
    *("_pyrepl/*", "_pydatetime.py", "_pydecimal.py", "_pyio.py", "bdb.py", "cProfile.py", "dbm/*", "doctest.py"),
    *("ftplib.py", "http/cookiejar.py", "http/server.py", "imaplib.py", "logging/config.py", "logging/handlers.py"),
    *("mailbox.py", "multiprocessing/*", "optparse.py", "pdb.py", "pickletools.py", "plistlib.py", "poplib.py"),
    *("profile.py", "pstats.py", "pydoc.py", "smtplib.py", "unittest/*"),
    *("wsgiref/*", "xml/dom/*", "xml/sax/*", "xmlrpc/*"),
)
_UNUSED_IN_PACKAGES = (
    *("*.dist-info/*", "*/tests/*", "*/__pycache__/*", "*.a", "*.h", "*.c", "*.pxd", "*.pyi", "*.pyx", "*_tests.*.so"),
    *("hordekeeper/cli/*", "hordekeeper/web/server/*", "hordekeeper/web/static/*"),
    *("anyio/_backends/_trio.py", "anyio/pytest_plugin.py", "starlette/testclient.py"),
    *("lark/tools/*", "numpy/f2py/*", "numpy/testing/*", "numpy/random/_examples/*"),
)
# It reads its own source to learn what to import lazily.
_KEPT_AS_SOURCE = ("anyio/__init__.py",)


def _bytecode(name: str, source: bytes, *, docstrings: bool) -> File:
    if not name.endswith(".py") or name in _KEPT_AS_SOURCE:
        return name, source
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if docstrings else 2)
    no_source_to_check = bytes(12)
    return f"{name}c", MAGIC_NUMBER + no_source_to_check + marshal.dumps(code)


def _is_in(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def compiled(folder: Path, *, docstrings: bool) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not _is_in(name, _UNUSED_IN_PACKAGES) and path.is_file():
            yield _bytecode(name, path.read_bytes(), docstrings=docstrings)


def write_archive(path: Path, files: Iterable[File]) -> None:
    """A gzipped tar file. It holds no dates, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    path.write_bytes(gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0))


def write_stdlib(path: Path) -> None:
    with zipfile.ZipFile(_STDLIB) as sources, zipfile.ZipFile(path, "w") as archive:
        for source in sorted(sources.namelist()):
            if not _is_in(source, _UNUSED_STDLIB):
                name, content = _bytecode(source, sources.read(source), docstrings=False)
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
