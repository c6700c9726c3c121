"""A guard for JSON from outside. In a browser, decoding JSON that is nested too deeply kills the interpreter."""

from array import array
from itertools import accumulate

from hordekeeper.rules.limits import Limit

NESTING = Limit(50, "levels of nesting")

_OTHER_BYTES = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # as signed bytes, +1 and -1


def check_nesting(data: bytes) -> bytes:
    """Return `data`, or refuse it by naming the limit. It need not be valid JSON."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_DEPTH_CHANGES, delete=_OTHER_BYTES)
    outside_strings = b"".join(marks.split(b'"')[::2])
    NESTING.check(max(accumulate(array("b", outside_strings)), default=0))
    return data
