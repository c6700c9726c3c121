"""Text to paste into a chat, which reads it as Markdown."""

import re
from collections.abc import Iterable

from hordekeeper.language.wording.line import Line

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&@]|:(?=\S)")  # a colon may start a link or an emoji


def escaped(text: str) -> str:
    """Escape markup, and break `@everyone`, which a backslash does not stop Discord from sending."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def chat_text(lines: Iterable[Line]) -> str:
    return "\n".join(escaped(line.text) for line in lines)
