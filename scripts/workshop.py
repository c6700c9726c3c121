"""The checkout's own virtual environment, made with nothing but Python."""

import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if sys.platform == "win32" else "bin")


def call(tool: str, *arguments: str) -> None:
    """Run one of the environment's programs in the checkout, and stop if it fails."""
    if status := subprocess.run([TOOLS / tool, *arguments], cwd=ROOT).returncode:
        sys.exit(status)


def set_up(target: str) -> None:
    """Install the project, unless that was done for this very `pyproject.toml`."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hordekeeper needs Python 3.11 or newer.")
    stamp = VENV / f"installed-{sha256(target.encode() + (ROOT / 'pyproject.toml').read_bytes()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting up in .venv; this happens once.", file=sys.stderr)
    if not (VENV / "pyvenv.cfg").exists():
        venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
    call("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target)
    call("python", "-m", "compileall", "-q", "src")  # as an installed wheel would be
    stamp.touch()
