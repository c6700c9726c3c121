"""`.horde` files: one command a line, with `#` for comments."""

import re
from io import StringIO

from hordekeeper.rules import limits

_COMMENT = re.compile(r"^\s*#.*|\s#(\s.*)?$")


def commands(script: str) -> list[tuple[int, str]]:
    """Each command with the number of its line. After a command, a comment needs a space on each side of its `#`."""
    limits.FILE.check(len(script))
    found = []
    for number, line in enumerate(StringIO(script.removeprefix("\ufeff"), newline=None), 1):
        if command := not line.isspace() and _COMMENT.sub("", line).strip():
            found.append((number, command))
            limits.SCRIPT.check(len(found))
    return found
