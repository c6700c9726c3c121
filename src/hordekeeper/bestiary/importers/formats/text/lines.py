"""Text, Markdown or HTML as clean lines that remember how they were set."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from hordekeeper.bestiary.importers.bounds import LINE, LINES
from hordekeeper.bestiary.reader.markup import without_html, without_markdown
from hordekeeper.bestiary.reader.phrases import SIZES, any_of

_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>", re.IGNORECASE)
_HTML_BOLD = re.compile(r"</?(?:b|strong)(?: [^<>]*)?>", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:[\w/+]{1,30};base64,[\w+/=]++")
# What a space and a hyphen become when they are copied out of SRD 5.1's PDF.
_PDF_SPACE = re.compile(r"\t[\r\n] \xa0")
_PDF_HYPHEN = re.compile(r"-\xad\u2010\u2011?")
# Quotation marks and a bullet. Before a digit the sign is part of wrapped dice.
_MARGIN = re.compile(r"[>\s]*+(?:[-*+•] ++(?![0-9]))?")
_LEAD = re.compile(r"[*_]{2,4}+ ?([^*_]++)[*_]++(?: ?\(([^()]{1,60})\))?[*_]*+[.:]?[*_]*+")
_BRACES = re.compile(r"\{\{[^\s{}]*+|\}\}")
_LAYOUT = re.compile(
    r"[-_*:=|~\s]*+$|\\(?:page|column)\w*+\s*+$|\^[\w-]++$|\[!\w++\][+-]?$|\{\{(?:footnote|pageNumber)"
)
_FOOTER = re.compile(
    r"(?:[0-9]{1,3} )?System Reference Document [0-9.]++(?: [0-9]{1,3})?$|Not for resale\.|"
    r"(?:or photocopy )?this document for personal use only|(?:Page|PAGE) [0-9]+(?: of [0-9]+)?$|"
    r"(?:[0-9]{1,3} )?(?:CHAPTER|APPENDIX|PART) \w{1,3} [|I:] [^a-z]*+$"
)
_SIZE = any_of(size.title() for size in SIZES)
# A block that a PDF viewer has run together, up to where its figures start.
_MERGED = re.compile(
    rf"(?P<name>.{{0,100}}?) ?(?P<kind>\b{_SIZE}(?: (?:or|[Ss]warm of) {_SIZE})? \w++(?: \([^()]{{1,40}}\))?, "
    r"[\w ()%,-]{3,70}?) (?=(?:Armor Class|AC) [0-9])"
)
_VITALS_TABLE = re.compile(r"(\|(?<![^\n]\|)[ *]*+(?:Armor Class|AC)[ *]*+\|[A-Za-z *|]++)\n[-:| ]++\n(\|.*)")
_HARD_BREAK = "\N{LINE SEPARATOR}"


class TextLine(Struct, frozen=True):
    text: str
    style: Literal["plain", "heading", "end"] = "plain"
    """An `end` closes the box that a stat block may stand in."""
    lead: str = ""
    """The words in bold that the text starts with."""
    after_gap: bool = False
    level: int = 0
    """Of a heading."""


def lines_of(text: str) -> list[TextLine]:
    text = _PDF_HYPHEN.sub("-", _PDF_SPACE.sub(" ", text))
    if "<" in text:
        text = _HTML_BOLD.sub("**", _HTML_HEADING.sub(lambda tag: "\n" + "#" * int(tag[1]) + " ", text))
    text = without_html(_EMBEDDED.sub("", text)).replace("\\\n", _HARD_BREAK)
    LINES.check(text.count("\n"))
    text = _VITALS_TABLE.sub(_as_lines, text) if "|" in text else text
    return list(_lines(text.split("\n")))


def _as_lines(table: re.Match[str]) -> str:
    """A row of labels over a row of figures."""
    return "\n".join(map(" ".join, zip(table[1].split("|"), table[2].split("|"), strict=False)))


def _lines(sources: list[str]) -> Iterator[TextLine]:
    gap, quoted, boxes = False, False, 0
    for source in sources:
        if not source:
            gap = True
            continue
        LINE.check(len(source))
        source = source.strip()
        has_braces = "{" in source or "}" in source
        opens_with_a_word = source[:1].isalnum()
        bare = source if opens_with_a_word else _without_margin(source)
        if not opens_with_a_word and bare.startswith("```"):
            yield TextLine("", "end")
        elif not opens_with_a_word and _LAYOUT.match(bare):
            gap = True
        else:
            # A quotation runs on into an unmarked line, but not past a blank one.
            if quoted and gap and not source.startswith(">"):
                yield TextLine("", "end")
            quoted = source.startswith(">") or (quoted and not gap)
            for line in _cleaned(_BRACES.sub("", bare).strip() if has_braces else bare, gap):
                yield line
                gap = False
        if has_braces and (boxes or "{{monster" in source):
            boxes = max(0, boxes + source.count("{{") - source.count("}}"))
            if not boxes:
                yield TextLine("", "end")


def _without_margin(source: str) -> str:
    margin = _MARGIN.match(source)
    return source[margin.end() :] if margin else source


@lru_cache(maxsize=4096)
def _cleaned(source: str, gap: bool) -> tuple[TextLine, ...]:
    if source.startswith("#"):
        text = _plain(source).strip("# ")
        return (TextLine(text, "heading", level=len(source) - len(source.lstrip("#"))),) if text else ()
    if lead := _LEAD.match(source):
        name = _plain(lead[1] + (f" ({lead[2]})" if lead[2] else ""))
        if lead[0].rstrip("*_").endswith(":") and not name.endswith((":", ".")):
            name += ":"
        text = f"{name} {_plain(source[lead.end() :])}".strip()
    else:
        name, text = "", _plain(source)
    if not name and ("AC " in text or "Armor Class" in text) and (merged := _MERGED.match(text)):
        return tuple(map(TextLine, filter(None, (merged["name"], merged["kind"], text[merged.end() :]))))
    return (TextLine(text, "plain", name, gap),) if text and not _FOOTER.match(text) else ()


def _plain(source: str) -> str:
    text = without_markdown(source)
    if _HARD_BREAK not in text:
        return " ".join(text.split()) if "  " in text or "\t" in text else text.strip()
    return "\n".join(" ".join(paragraph.split()) for paragraph in text.split(_HARD_BREAK)).strip()
