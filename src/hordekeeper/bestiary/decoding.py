"""Files as editors and word processors save them, made the same as clean ones."""

import re
import unicodedata

_FOLDS = {
    **dict.fromkeys("‘’\u201a\u201b\u2032\u02bc", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    "\r\n": "\n",
    "\N{FRACTION SLASH}": "/",
}
# Whatever has a fold, and then what has no shape: colour codes, controls, soft hyphens, zero widths, lone surrogates.
_UNTIDY = re.compile(
    rf"[{''.join(_FOLDS).replace(chr(10), '')}"
    r"\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
    r"(?:(?<=\r)\n|(?<=\x1b)\[[0-9;]*+m)?"
)
_TIDY_ASCII = b"\t\n" + bytes(range(ord(" "), ord("~") + 1))


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without a byte order mark, with Unix line ends."""
    # These are slow to load, and most commands read no file.
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # it warns that an empty file cannot be decoded
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """Fold curly quotes, odd spaces, minus signs and ligatures to plain ones. Accents and lines stay."""
    if text.isascii() and not text.encode().translate(None, delete=_TIDY_ASCII):
        return text
    return _UNTIDY.sub(lambda found: _FOLDS.get(found[0], ""), unicodedata.normalize("NFKC", text))
