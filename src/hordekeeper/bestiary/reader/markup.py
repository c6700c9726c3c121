"""Plain text from the HTML and Markdown that descriptions come in."""

import html
import re
import string

from hordekeeper.bestiary.decoding import tidy

_LINE_BREAK = re.compile(r"<(?:br|hr|/?(?:p|div|li|tr|h[1-6]|section|table|ul))\b[^<>]*>", re.IGNORECASE)
_CELL = re.compile(r"</t[dh]>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][\w-]*+(?:[\s/][^<>\n]*+)?>")
_WIKI_EMBED = re.compile(r"!\[\[[^\[\]]*\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\((?:[^()\n]|\([^()\n]*\))*+\)")
# Obsidian's dice roller: `dice: 1d6+2|avg|text(5)` shows its `text`, or else its dice.
_ROLLER = re.compile(r"`dice: ?([^`|]*)(?:[^`]{0,80}?\|text\(([^`()]*)\))?[^`]*`")
_PLAIN = f"{string.ascii_letters}{string.digits} .,;:()'\"/+%!?-".encode()
_ENTITY = re.compile(r"&#?\w{1,10};")


def without_html(text: str) -> str:
    """Tags become line breaks, spaces or nothing. Markdown stays."""
    if "<" in text:
        text = _TAG.sub("", _CELL.sub(" ", _LINE_BREAK.sub("\n", text)))
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text)


def without_markdown(text: str) -> str:
    if "[" in text:
        text = _WIKI_LINK.sub(r"\1", _WIKI_EMBED.sub("", text))
        text = _LINK.sub(lambda link: "" if link[1] else link[2], text)
    if "`dice:" in text:
        text = _ROLLER.sub(lambda roll: roll[2] or roll[1], text)
    return text.replace("*", "").replace("_", "").replace("`", "").replace("\\", "")


def plain(text: str) -> str:
    """No markup, single spaces, and one line break between paragraphs."""
    if text.isascii() and not text.encode().translate(None, delete=_PLAIN):  # most texts have no markup
        return " ".join(text.split()) if "  " in text else text.strip()
    lines = (" ".join(line.split()) for line in without_markdown(without_html(text)).split("\n"))
    return "\n".join(filter(None, lines))


def quoted(text: str) -> str:
    """Words from a file, made fit for a message."""
    return f"“{one_line(text[:100])}”"


def one_line(text: str) -> str:
    return plain(text).replace("\n", " ")
