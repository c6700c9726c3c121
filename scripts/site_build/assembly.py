"""Putting the site's folder together."""

import json
import shutil
import subprocess
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from site_build.downloads import HEAVY_WHEELS, ROOT, TABLE_WHEELS, node_modules, wheels

HERE = Path(__file__).parent
SOURCES = ROOT / "site"
STATIC = ROOT / "src/hordekeeper/web/static"

# A file host sets no headers for us, so each page carries its policy.
_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; worker-src 'self'; manifest-src 'self'"
)
_CHARSET = '<meta charset="utf-8">'
_HEAD = f"""
  <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
  <script type="module" src="site/page/start.js"></script>
  <link rel="stylesheet" href="site/page/site.css">"""
_GM_HEAD = """
  <script type="module" src="site/page/gm.js"></script>
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icon-192.png">"""
_FETCHED_TO_START = ("pyodide.asm.wasm", "stdlib.bin", "table.bin")


def build(folder: Path) -> None:
    """Replace what an earlier build left in `folder`, but only once the new site is whole."""
    with TemporaryDirectory() as temporary:
        site = Path(temporary) / "site"
        _copy_scripts(site)
        _add_python(site)
        _add_to_head(site / "index.html", _HEAD + _GM_HEAD)
        _add_to_head(site / "players.html", _HEAD)
        subprocess.run(["node", HERE / "icons.mjs", node_modules(), STATIC / "icon.svg", site], check=True)
        _add_licences(site)
        write_release(site)
        for name in ("python", "site", "static"):
            shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(site, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)


def pyodide_command(pyodide: Path, mounts: dict[str, Path], program: str) -> list[str | Path]:
    """Runs a Python program's `main` under Pyodide. `mounts` maps folders as it sees them to real ones."""
    folders = json.dumps({path: str(real) for path, real in mounts.items()})
    return ["node", HERE / "pyodide.mjs", pyodide, folders, program]


def _copy_scripts(site: Path) -> None:
    shutil.copytree(STATIC, site / "static")
    shutil.copy(SOURCES / "connection.js", site / "static")
    for name in ("page", "workers"):
        shutil.copytree(SOURCES / name, site / "site" / name)
    shutil.copy(SOURCES / "shared.js", site / "site")
    for name in ("service-worker.js", "manifest.webmanifest", "sheet.html"):
        shutil.copy(SOURCES / name, site)


def _add_python(site: Path) -> None:
    pyodide, python = node_modules() / "pyodide", site / "python"
    python.mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copy(pyodide / name, python)
    # Pyodide reads this at every start, and we use none of the packages that it lists.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    (python / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    mounts = {
        "/build": HERE,
        "/src": ROOT / "src",
        "/table": wheels(TABLE_WHEELS),
        "/heavy": wheels(HEAVY_WHEELS),
        "/site": site,
    }
    subprocess.run(pyodide_command(pyodide, mounts, "/build/under_pyodide.py"), check=True)


def _add_to_head(page: Path, tags: str) -> None:
    before, after = page.read_text("utf-8").split(_CHARSET, 1)
    page.write_text(before + _CHARSET + tags + after, "utf-8")


def _add_licences(site: Path) -> None:
    """All in one file."""
    texts = {"Hordekeeper": [ROOT / "LICENSE", ROOT / "NOTICE"], "Pyodide": sorted((SOURCES / "licences").iterdir())}
    for folder in (wheels(TABLE_WHEELS), wheels(HEAVY_WHEELS)):
        for package in sorted(folder.glob("*.dist-info")):
            texts[package.stem] = sorted(
                path for path in [*package.glob("LICENSE*"), *package.glob("licenses/**/*")] if path.is_file()
            )
    sections = []
    for name, paths in texts.items():
        if not paths:
            raise FileNotFoundError(f"{name} comes with no licence.")
        sections += [f"{'=' * 20} {name}: {path.name}\n\n{path.read_text('utf-8')}" for path in paths]
    (site / "licences.txt").write_text("\n\n".join(sections), "utf-8")


def write_release(site: Path) -> None:
    """Name the release after its contents, and list its files with their digests for `releases.js`."""
    release_id = sha256(json.dumps(_digests(site)).encode()).hexdigest()[:16]
    bytes_to_start = sum((site / "python" / name).stat().st_size for name in _FETCHED_TO_START)
    release = json.dumps({"id": release_id, "bytesToStart": bytes_to_start})
    (site / "site/release.js").write_text(f"export const RELEASE = {release};\n")
    (site / "release.json").write_text(json.dumps({"id": release_id, "files": _digests(site)}, indent=1))


def _digests(site: Path) -> dict[str, str]:
    files = sorted(path for path in site.rglob("*") if path.is_file() and path.name != "release.json")
    return {
        path.relative_to(site).as_posix(): f"sha256-{b64encode(sha256(path.read_bytes()).digest()).decode()}"
        for path in files
    }
