"""Compile and pack the site's Python. This runs under Pyodide, since bytecode must come from the same version."""

import ast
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
_UNUSED_PATTERNS = """
    _pyrepl/* _pydatetime.py _pydecimal.py _pyio.py bdb.py cProfile.py compileall.py configparser.py dbm/* doctest.py
    fileinput.py ftplib.py http/cookiejar.py http/server.py imaplib.py logging/config.py logging/handlers.py mailbox.py
    modulefinder.py multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py
    pydoc.py smtplib.py socketserver.py symtable.py trace.py unittest/* wave.py wsgiref/* xml/dom/* xml/sax/* xmlrpc/*

    *.dist-info/* */tests/* */__pycache__/* *.a *.h *.c *.pxd *.pyi *.pyx *_tests.*.so
    anyio/_backends/_trio.py anyio/pytest_plugin.py starlette/testclient.py
    numpy/f2py/* numpy/testing/* numpy/random/_examples/*
    hordekeeper/cli/* hordekeeper/web/server/* hordekeeper/web/static/*
"""
_UNUSED = _UNUSED_PATTERNS.split()
# It reads its own source to learn what to import lazily.
_KEPT_AS_SOURCE = ("anyio/__init__.py",)
# The commands' help is their docstrings, and NumPy edits its own as it loads.
_READ_THEIR_DOCSTRINGS = ("hordekeeper/*", "numpy/*")
_READ_THEIR_SIGNATURES = ("pyodide/*", "_pyodide/*", "numpy/*")


def _is_in(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _compiled(name: str, content: bytes) -> File:
    if not name.endswith(".py") or name in _KEPT_AS_SOURCE:
        return name, content
    reads_signatures = _is_in(name, _READ_THEIR_SIGNATURES) or b"singledispatch" in content
    source = content if reads_signatures else _without_signature_annotations(ast.parse(content, name))
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if _is_in(name, _READ_THEIR_DOCSTRINGS) else 2)
    no_source_to_check = bytes(12)
    return f"{name}c", MAGIC_NUMBER + no_source_to_check + marshal.dumps(code)


def _without_signature_annotations(module: ast.Module) -> ast.Module:
    """Python compiles each function's into a second function. Those of a class's fields stay."""
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return module


def compiled(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not _is_in(name, _UNUSED) and path.is_file():
            yield _compiled(name, path.read_bytes())


def write_archive(path: Path, files: Iterable[File]) -> None:
    """A gzipped tar file. It holds no dates, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    _write_gzipped(path, buffer)


def write_stdlib(path: Path) -> None:
    """A zip file that is gzipped as a whole, which is smaller, and which the browser unpacks faster than Python."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(_STDLIB) as sources, zipfile.ZipFile(buffer, "w") as archive:
        for source in sorted(sources.namelist()):
            if not _is_in(source, _UNUSED):
                name, content = _compiled(source, sources.read(source))
                archive.writestr(zipfile.ZipInfo(name), content)
    _write_gzipped(path, buffer)


def _write_gzipped(path: Path, buffer: io.BytesIO) -> None:
    """Such a file is named `.bin`, since some hosts tell the browser to unpack a `.gz` on its way."""
    path.write_bytes(gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0))
