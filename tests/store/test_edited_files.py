"""An export that has been edited is refused, or else plays on."""

import gzip
import json
from contextlib import suppress
from hashlib import blake2b
from random import Random

import pytest
from playing import Played

from hordekeeper import HordeError, Table
from hordekeeper.errors import LimitError, MalformedError
from hordekeeper.store.transfer import limits
from hordekeeper.table.audience import public
from hordekeeper.table.documents import fight_document

BUSY_FIGHT = """
pc Ana hp 900 ac 15 level 5 dc 14 attack +5 1d8 x2 casts fireball x2
add 4 brutes hp 30 ac 12 attack +4 1d6+2 x2
add boss hp 90 ac 12 legendary 2
add 40 things hp 10 ac 12 attack +4 1d6+2
remove 3
zone oil 1d4 fire dc 12 x6 by Ana
prone boss for 3
bonus things attack +1
wave 5 round 2 every 1 x3
wave latecomer hp 5 round 2
round 2: hit boss 1
goal hold 3 rounds
goal defeat 30 things
reach 8
attack dice
"""
PLAY_ON = (
    "shield Ana",
    "attack",
    "brutes: attack",
    "end round",
    "12",
    "fireball 9",
    "return",
    "morale",
    "next",
    "recap",
)
EXTREMES = (-1, 0, 7, 10**9, 10**20)


def places(value):
    """Each number in a JSON value, as its container and its key."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list):
            yield from places(item)
        elif type(item) is int:
            yield value, key


def packed(heading, step):
    """With digests that fit the stat blocks, as a careful editor would leave them."""
    text = json.dumps(step)
    for digest, block in step["blocks"].items():
        text = text.replace(digest, blake2b(json.dumps(block).encode(), digest_size=12).hexdigest())
    return gzip.compress(f"{json.dumps(heading)}\n{text}\n".encode())


def edits():
    heading, *steps = map(
        json.loads, gzip.decompress(Played(*BUSY_FIGHT.strip().splitlines()).table.export_fight()).splitlines()
    )
    step = steps[-1] | {"blocks": {digest: block for each in steps for digest, block in each.get("blocks", {}).items()}}
    heading["head"] = 0
    yield "nothing", packed(heading, step)
    for container, key in list(places([heading, step])):
        original = container[key]
        for extreme in EXTREMES:
            container[key] = extreme
            yield f"{key} = {extreme} in {str(container)[:200]}", packed(heading, step)
        container[key] = original


def opens_and_plays(data):
    with Table.scratch(seed=1) as table:
        try:
            table.import_fight(data)
        except (MalformedError, LimitError):
            return False
        for command in PLAY_ON:
            with suppress(HordeError):
                table.say(command)
        return bool(fight_document(table.view()) and public(table.view()))


def test_no_number_in_it_can_crash_or_hang_a_later_command():
    (_, unedited), *edited = edits()
    assert opens_and_plays(unedited)
    assert {opens_and_plays(data) for _, data in Random(1).sample(edited, 150)} == {True, False}


@pytest.mark.parametrize("limit", ["EXPORT", "UNPACKED_EXPORT", "STEP"])
def test_a_fight_that_would_not_import_does_not_export(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(most=500))
    with pytest.raises(LimitError):
        Played(*BUSY_FIGHT.strip().splitlines()).table.export_fight()
