"""Runs under Pyodide, on the site's own Python and archives. `conftest.py` mounts the folders that it names."""

import os
import pkgutil
import sys
import tarfile
from importlib import import_module

TESTS = ("tests/rules", "tests/fight", "tests/forecast")
OPTIONS = (
    "--ignore=tests/forecast/test_commands.py",  # the site has no command line
    "--quiet",
    "--capture=sys",
    "-pno:cacheprovider",
    "-pno:faulthandler",
)


def unpack(name):
    with tarfile.open(f"/site/python/{name}") as archive:
        archive.extractall("/packages", filter="data")


def import_all(package):
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


def main():
    mounted = sys.path[sys.path.index("/site") :]
    sys.path[sys.path.index("/site") :] = ["/packages"]
    unpack("table.bin")
    import_module("hordekeeper.web.offline.site")  # the table starts without the heavy archive
    unpack("heavy.bin")
    import_all("hordekeeper")  # nothing that it needs was left out of the site

    sys.path += [*mounted, "/pyodide/python_stdlib.zip"]  # pytest needs more of the standard library
    os.chdir("/project")
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = "/tmp/hypothesis"
    import pytest

    if status := pytest.main([*OPTIONS, *TESTS]):
        raise SystemExit(status)
