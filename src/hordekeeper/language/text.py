"""Keeping typed text as text."""

import re

_LOOKALIKES = str.maketrans(dict(zip("“”„‘’−–—×", '"""\'\'---x', strict=True)))
# Control characters steer a terminal, direction marks reorder a line, and lone surrogates cannot be saved.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile("[\u200b\u00ad\ufeff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def clean(command: str) -> str:
    """One line with single spaces, and plain quotes and signs in place of a word processor's."""
    return printable(" ".join(_INVISIBLE.sub("", command).translate(_LOOKALIKES).split()))


def quoted(name: str) -> str:
    """A name as a command can always say it."""
    return f'"{name}"'
