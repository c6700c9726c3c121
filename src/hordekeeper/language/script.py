"""`.horde` files: one command a line, with `#` for comments."""

import re
from io import StringIO

from hordekeeper.errors import HordeError
from hordekeeper.language.text import clean
from hordekeeper.rules import limits

_COMMENT = re.compile(r"^\s*#.*|\s#(\s.*)?$")
_COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
_FIGHT_BEGINS = re.compile(r"^# Round 1\s*$", re.MULTILINE)
_TITLE = re.compile(r"\ufeff?# +(\w[^\r\n]*)")


def commands(script: str) -> list[tuple[int, str]]:
    """Each command with the number of its line. After a command, a comment needs a space on each side of its `#`."""
    limits.FILE.check(len(script))
    found = []
    for number, line in enumerate(StringIO(script.removeprefix("\ufeff"), newline=None), 1):
        if command := not line.isspace() and _COMMENT.sub("", line).strip():
            found.append((number, command))
            limits.SCRIPT.check(len(found))
    return found


def refusal(command: str, error: HordeError) -> str:
    """Colour codes cannot be seen at a terminal, and make nonsense of any other reason."""
    if _COLOUR.search(command):
        return "This line has a terminal's colour codes in it. Save the file again as plain text, without them."
    return str(error)


def setup(script: str) -> str:
    """All that comes before the comment `# Round 1`, from which on a file shows how the fight was played."""
    return _FIGHT_BEGINS.split(script, maxsplit=1)[0]


def title(script: str) -> str | None:
    """The comment in the first line, unless it is a sentence about the fight rather than a name for it."""
    found = _TITLE.match(script)
    text = clean(found[1]) if found else ""
    return text if 0 < len(text) <= limits.NAME.most and not text.endswith(".") else None
