"""`.horde` files: one command a line, with `#` for comments."""

import re
from collections.abc import Iterator

_COMMENT = re.compile(r"^\s*#.*|\s#(\s.*)?$")


def commands(script: str) -> Iterator[tuple[int, str]]:
    """Each command with the number of its line. After a command, a comment needs a space on each side of its `#`."""
    for number, line in enumerate(re.split(r"\r\n?|\n", script.removeprefix("\ufeff")), 1):
        if command := _COMMENT.sub("", line).strip():
            yield number, command
