"""Set up if need be, the browser included, then run every check. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from workshop import ROOT, TOOLS, call, set_up

_FIND_BROWSER = "import sys; sys.path.append('tests'); import harness; sys.exit(not harness.system_chromium())"


def provide_browser() -> None:
    """The system's Chromium; else Debian's, where we may install it; else Playwright's own."""

    def found() -> bool:
        return subprocess.run([TOOLS / "python", "-c", _FIND_BROWSER], cwd=ROOT).returncode == 0

    if not found() and shutil.which("apt-get") and os.geteuid() == 0:
        for step in (["update"], ["install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation"]):
            subprocess.run(["apt-get", "-qq", *step], env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    if not found():
        call("playwright", "install", "--with-deps", "--only-shell", "chromium")


if __name__ == "__main__":
    set_up(".[dev]")
    provide_browser()
    call("ruff", "check")
    call("ruff", "format", "--check")
    call("mypy")
    call("lint-imports")
    call("pytest", *sys.argv[1:])
