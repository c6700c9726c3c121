"""Turning what release 1.0.0 stored into format 2. It works on plain JSON, so that the model is free to move on."""

from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from msgspec import DecodeError, json

from hordekeeper.rules.nesting import check_nesting
from hordekeeper.store.encoding import pack
from hordekeeper.store.format1.note_fields import NOTE_FIELDS

Json = dict[str, Any]

DAMAGE = (DecodeError, UnicodeError, LookupError, TypeError, ValueError, AttributeError)
"""All that damaged JSON can raise on its way through this module."""

_EXAMPLES = ("The Bridge", "The Necromancer's Column", "The Siege")
_BLOWS = {"struck", "blasted", "attacked", "killed", "removed", "monsterkilled", "monsterremoved"}


def convert_outcome(outcome: Json) -> Json:
    events = [_convert_event(event) for event in outcome["events"]]
    amends = any(event.get("amended") for event in events)
    return outcome | {"events": events} | ({"supersedes": 0} if amends else {})


def _convert_event(event: Json) -> Json:
    if event["event"] == "zoned":
        event["covers"] = [{"who": event.pop("horde")}]
    return _typed(event) if event["event"] == "note" else event


def convert_state(state: Json) -> Json:
    state["zones"] = _joined_zones(state["zones"])
    last = state["amendable"]
    if not last:
        return state
    before = convert_state(last["before"])
    if last["volley"].get("closes_round"):
        # One horde's volley ended the round. So that it still does when it is amended, all have had their turns.
        attacked = {who: one["count"] for who, one in before["roster"].items() if one["kind"] == "horde"}
        before["turns"] = before.get("turns", {}) | {"attacking": [last["volley"]["attacker"]], "attacked": attacked}
    return state


def _joined_zones(zones: list[Json]) -> list[Json]:
    """A zone had an entry for each horde in it, and now has one for them all."""
    joined: list[Json] = []
    for zone in zones:
        area, target = zone["area"], {"who": zone["horde"], "caught": zone["area"]["caught"]}
        alike = [other for other in joined if {**other["area"], "caught": 0} == {**area, "caught": 0}]
        if alike:
            alike[0]["covers"].append(target)
        else:
            joined.append({"area": area, "covers": [{"who": zone["horde"]}]})
    return joined


def _typed(note: Json) -> Json:
    fields, who = NOTE_FIELDS[note["topic"]], note.get("who", [])
    event: Json = {"event": fields.tag}
    event |= {fields.who: who} if isinstance(fields.who, str) else dict(zip(fields.who, who, strict=False))
    event |= dict(zip(fields.numbers, note.get("numbers", []), strict=False))
    if fields.text:
        event[fields.text] = note.get("text", fields.unstated)
    return event


def convert_rows(connection: Connection) -> None:
    """Fill the new tables from the old ones."""
    parties = _gather_parties(connection)
    rows = connection.execute("SELECT fight, number, command, outcome, state FROM format1_steps")
    for fight, number, command, outcome, state in rows:
        kind = "other"
        with suppress(*DAMAGE):  # a damaged value is carried over as it is
            converted = convert_outcome(_decode(outcome))
            outcome = json.encode(converted)
            if any(event["event"] in _BLOWS for event in converted["events"]):
                kind = "blow"
        with suppress(*DAMAGE):
            state = json.encode(convert_state(_decode(state)))
        row = fight, number, kind, parties.get(fight), command, _packed(outcome), _packed(state)
        connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    for receipt, reply in connection.execute("SELECT id, reply FROM receipts").fetchall():
        with suppress(*DAMAGE):
            converted = _convert_reply(_decode(reply))
            connection.execute("UPDATE receipts SET reply = ? WHERE id = ?", (json.encode(converted), receipt))


def _decode(encoded: bytes) -> Json:
    return json.decode(check_nesting(encoded), type=Json)


def _packed(value: object) -> object:
    return pack(value) if isinstance(value, bytes) else value


def _convert_reply(reply: Json) -> Json:
    for line in reply["lines"]:
        offer = line.pop("offer")
        line["offers"] = [offer] if offer else []
    return reply | {"outcome": reply["outcome"] and convert_outcome(reply["outcome"])}


def _gather_parties(connection: Connection) -> dict[int, int]:
    """Make a saved party of each group of characters, as its latest fight left it. Return each fight's party.

    A fight belongs to the group with which it shares more than half of the smaller roster.
    """
    groups: dict[int, set[str]] = {}
    party_of = {}
    for fight, characters in _latest_characters(connection):
        names = {one["name"].casefold() for one in characters}
        alike = (party for party, known in groups.items() if 2 * len(names & known) > min(len(names), len(known)))
        party = next(alike, None)
        if party is None:
            insert = "INSERT INTO parties VALUES (NULL, NULL, ?)"
            party = connection.execute(insert, (pack(json.encode(characters)),)).lastrowid or 0
            groups[party] = names
        party_of[fight] = party
    return party_of


def _latest_characters(connection: Connection) -> Iterator[tuple[int, list[Json]]]:
    """The characters of each fight that is not an example, the latest played first."""
    rows = connection.execute(
        "SELECT id, name, (SELECT state FROM format1_steps WHERE fight = id AND number = head)"
        " FROM fights ORDER BY played DESC, id DESC"
    )
    for fight, name, state in rows.fetchall():
        characters = []
        with suppress(*DAMAGE):
            characters = [
                one for one in _decode(state)["roster"].values() if one["kind"] == "character" and one["name"]
            ]
        if name not in _EXAMPLES:
            yield fight, characters
