"""A fight's state as bytes. Each stat block is stored once, and states refer to it by its digest."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from msgspec import DecodeError, json
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.fight.model.combatants import Character
from hordekeeper.fight.model.state import Fight, LastVolley
from hordekeeper.store.database import Database

_STATE = json.Decoder(Fight)
_BLOCK = json.Decoder(StatBlock)


def encode_state(database: Database, fight: Fight) -> bytes:
    used: dict[str, bytes] = {}

    def reference(block: StatBlock) -> StatBlock:
        stub, encoded = _stored_form(block)
        used[stub.name] = encoded
        return stub

    state = json.encode(_with_blocks(fight, reference))
    for digest, encoded in used.items():
        database.run("INSERT OR IGNORE INTO blocks VALUES (?, ?)", digest, encoded)
    return state


def decode_state(database: Database, state: bytes) -> Fight:
    @lru_cache
    def look_up(stub: StatBlock) -> StatBlock:
        encoded = database.value("SELECT block FROM blocks WHERE digest = ?", stub.name)
        if encoded is None:
            raise DecodeError(f"stat block {stub.name} is missing")
        return _decoded_block(encoded)

    return _with_blocks(_STATE.decode(state), look_up)


@lru_cache(maxsize=512)
def _stored_form(block: StatBlock) -> tuple[StatBlock, bytes]:
    """A stub with the digest for its name, to stand in the state, and the block's own bytes."""
    encoded = json.encode(block)
    return StatBlock(blake2b(encoded, digest_size=12).hexdigest(), 0), encoded


@lru_cache(maxsize=512)
def _decoded_block(encoded: bytes) -> StatBlock:
    return _BLOCK.decode(encoded)


def _with_blocks(fight: Fight, swap: Callable[[StatBlock], StatBlock]) -> Fight:
    roster = {
        who: one if isinstance(one, Character) else replace(one, block=swap(one.block))
        for who, one in fight.roster.items()
    }
    last = fight.amendable
    return replace(fight, roster=roster, amendable=last and LastVolley(last.volley, _with_blocks(last.before, swap)))
