"""Write the static site, in which Hordekeeper runs in the browser. It needs pip, Node and npm."""

import argparse
import shutil
import sys
from pathlib import Path

from site_build.assembly import build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or one that holds an earlier build")
    folder = parser.parse_args().folder.resolve()
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("The build needs Node 18 or newer, with npm.")
    if folder.exists() and any(folder.iterdir()) and not (folder / "site" / "release.js").exists():
        sys.exit(f"{folder} holds other files. Name a new or empty folder.")
    build(folder)
    print(f"The site is in {folder}.")
