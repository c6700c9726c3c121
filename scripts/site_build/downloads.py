"""What the site takes from npm and PyPI. Each set is fetched once, and kept in the checkout."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".site_cache"

# Pyodide's version settles which Python and platform the wheels must be for.
NPM_PACKAGES = ("pyodide@314.0.8", "@resvg/resvg-wasm@2.6.2")
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

TABLE_WHEELS = (
    "anyio==4.17.0",
    "beautifulsoup4==4.15.0",
    "defusedxml==0.7.1",
    "jinja2==3.1.6",
    "markupsafe==3.0.4",
    "msgspec==0.23.0",
    "pyyaml==6.0.5",
    "soupsieve==4.1.6",
    "starlette==1.11.2",
    "typing_extensions==4.16.0",
)
HEAVY_WHEELS = ("numpy==2.6.0",)

# MarkupSafe and PyYAML have no wheel for Pyodide, but another platform's works once its C extension is deleted.
_OTHER_PLATFORM = "manylinux2014_x86_64"


def node_modules() -> Path:
    def install(folder: Path) -> None:
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"]
        subprocess.run(
            [shutil.which("npm") or "npm", "install", "--prefix", folder, *options, *NPM_PACKAGES], check=True
        )

    return _cached(NPM_PACKAGES, install) / "node_modules"


def wheels(requirements: Sequence[str]) -> Path:
    """A folder with just these packages, as Pyodide can import them."""

    def install(folder: Path) -> None:
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile", "--only-binary=:all:"]
        python = ["--python-version", PYTHON, "--ignore-requires-python"]  # or pip would check its own Python
        platforms = ["--platform", PLATFORM, "--platform", _OTHER_PLATFORM]
        pip = [sys.executable, "-m", "pip", "install", "--target", str(folder)]
        subprocess.run([*pip, *options, *python, *platforms, *requirements], check=True)
        for extension in list(folder.rglob("*-linux-gnu.so")):
            extension.unlink()
        shutil.rmtree(folder / "bin", ignore_errors=True)

    return _cached([PLATFORM, *requirements], install)


def _cached(key: Sequence[str], fill: Callable[[Path], None]) -> Path:
    folder = CACHE / sha256(" ".join(key).encode()).hexdigest()[:16]
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as temporary:  # so that a download which fails leaves nothing
            unfinished = Path(temporary) / "download"
            unfinished.mkdir()
            fill(unfinished)
            unfinished.rename(folder)
    return folder
