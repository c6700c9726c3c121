"""Set up if need be, then run `horde` with the given arguments."""

import subprocess
import sys
from contextlib import suppress

from workshop import TOOLS, set_up

if __name__ == "__main__":
    set_up(".")
    with suppress(KeyboardInterrupt):
        sys.exit(subprocess.run([TOOLS / "horde", *sys.argv[1:]]).returncode)
