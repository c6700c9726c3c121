"""Steps as bytes: compressed JSON, whose checksum shows up a changed byte.

Each stat block is stored once. In a state, a stub that is named after the block's digest stands in for it.
"""

import zlib
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from msgspec import DecodeError, json
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight.events import Outcome
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.state import Fight
from hordekeeper.rules.limits import Limit


def pack(encoded: bytes) -> bytes:
    return zlib.compress(encoded, level=1)


def unpack(packed: object, limit: Limit | None = None) -> bytes:
    """Raise a `DecodeError` unless these are the very bytes that `pack` gave. Give a `limit` for a stranger's."""
    if not isinstance(packed, bytes):
        raise DecodeError("the value is missing")
    unpacker = zlib.decompressobj()
    try:
        encoded = unpacker.decompress(packed, limit.most + 1 if limit else 0)
    except zlib.error as error:
        raise DecodeError(str(error)) from error
    if limit:
        limit.check(len(encoded))
    if not unpacker.eof:
        raise DecodeError("the value is cut short")
    return encoded


def encode_outcome(outcome: Outcome) -> bytes:
    return pack(json.encode(outcome))


def decode_outcome(packed: bytes) -> Outcome:
    return json.decode(unpack(packed), type=Outcome)


def with_stubs(fight: Fight) -> tuple[Fight, dict[str, bytes]]:
    """The fight with a stub for each stat block, and those blocks by digest."""
    blocks: dict[str, bytes] = {}

    def stub_for(block: StatBlock) -> StatBlock:
        stub, encoded = _stored_form(block)
        blocks[stub.name] = encoded
        return stub

    return _with_blocks(fight, stub_for), blocks


def decode_state(encoded: bytes, find_block: Callable[[str], bytes | None]) -> Fight:
    """The fight that `with_stubs` was given, from the JSON of what it returned."""

    @lru_cache
    def block_for(stub: StatBlock) -> StatBlock:
        return _decoded_block(stub.name, find_block(stub.name))

    return _with_blocks(json.decode(encoded, type=Fight), block_for)


def _digest(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=12).hexdigest()


@lru_cache(maxsize=512)
def _stored_form(block: StatBlock) -> tuple[StatBlock, bytes]:
    encoded = json.encode(block)
    return StatBlock(_digest(encoded), 0), encoded


@lru_cache(maxsize=512)
def _decoded_block(digest: str, encoded: bytes | None) -> StatBlock:
    if not isinstance(encoded, bytes) or _digest(encoded) != digest:
        raise DecodeError(f"stat block {digest} is missing or damaged")
    return json.decode(encoded, type=StatBlock)


def _with_blocks(fight: Fight, swap: Callable[[StatBlock], StatBlock]) -> Fight:
    roster = {
        who: one if isinstance(one, Character) else replace(one, block=swap(one.block))
        for who, one in fight.roster.items()
    }
    return replace(fight, roster=roster).map_snapshots(lambda earlier: _with_blocks(earlier, swap))
