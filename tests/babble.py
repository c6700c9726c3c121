"""Random commands, mostly sensible, for the property tests and for `scripts/fuzz_commands.py`."""

import re

from hordekeeper.language.commands import COMMANDS
from hordekeeper.rules.settings import CHOICES
from hordekeeper.rules.vocabulary import CONDITIONS, DAMAGE_TYPES

_EXAMPLES = [example for command in COMMANDS for example in command.examples]
_WORDS = sorted({word for example in _EXAMPLES for word in example.split()})
_FILLERS = {
    "n": ["0", "1", "1", "2", "3", "5", "8", "13", "27", "60", "499", "2000", "1000000"],
    "small": ["1", "2", "3", "4"],
    "amount": ["0", "1", "4", "9", "17", "40", "2d6+3", "1d4-9", "999999"],
    "kind": [
        "skeletons",
        "zombies",
        "kobolds",
        "ghouls",
        "guards",
        "wight",
        "young red dragon",
        "imps",
        "owlbears",
        "lich",
        "trolls",
        "mage",
        "ghasts",
        "giant spiders",
    ],
    "pc": ["Ana", "Bram", "Mira"],
    "type": ["", *DAMAGE_TYPES],
    "condition": CONDITIONS,
    "spell": [
        "fireball",
        "web",
        "sleep",
        "turn undead",
        "hypnotic pattern",
        "spirit guardians",
        "wall of fire",
        "grease",
        "hold person",
        "slow",
        "magic missile",
        "scorching ray",
        "cloudkill",
        "cure wounds",
        "power word kill",
        "haste",
        "counterspell",
        "aid",
        "death ward",
        "warding bond",
        "sanctuary",
        "lesser restoration",
        "dispel magic",
        "acid arrow",
    ],
    "call": ["", "", "", "adv", "dis", "up", "down", "flat", "dice", "odds", "mob", "rolls 3 19"],
    "by": ["", "by {who}", "by {pc}"],
    "lasting": ["", "off", "for {small}", "until end", "until start of {who}", "held by {who}"],
    "rule": [f"{name} {value}" for name, values in CHOICES.items() for value in values],
}
_TEMPLATES = """
    add {n} {kind} | add {n} {kind} ally | add {kind} | add {small} {kind} leaders hidden | add {kind} ally
    add {n} brutes hp {n} ac {n} attack +{small} {amount} {type} x{small} | pc {pc} | pc {pc} hp {n} ac {n} dc 14
    pc {pc} hp 40 ac 15 | {amount} {type} | {amount} {amount} {by} | hit {who} {amount} {type} | heal {who} {amount}
    temp {who} {amount} | {spell} dc 13 {call} {by} | {spell} {amount} x{n} dc 13 and {who} | {spell} on {who} dc 9
    area huge {amount} {call} dc 12 | area small {condition} dc 12 {by} | turn undead destroy dc 12 | zone off
    zone {spell} dc 13 {by} | {who}: zone large {amount} {by} | attack | attack | attack {call} | attack {n} {call}
    attack {who} {small} {call}, {who} | {who}: attack | {who}: attack {who} | attack ranged | {who}: breath {who} saved
    shield {who} | landed {who} {small} | uncanny {who} | roll | saves {small} {call} dc 11 | reinforce {n}
    kill {small} | kill {who} | remove {small} | remove all | remove {who} | return | return {who} | split | {who}:
    detach {small} {condition} | {who}: detach {small} | detach 8 | merge | merge {who} | wave {n} round {small}
    wave {n} {kind} every {small} | next | next | next | next | init {who} {n} | init {who} before {who}
    {condition} {who} {lasting} | rage {who} {lasting} | dodge {who} | concentrate {who} {lasting} | bless {who}
    bonus {who} attack -{small} damage +{small} {lasting} | death {who} {small} | death {who} 20 | front {who}
    reach {small} | rule {rule} | rule {rule} | {who}: rule {rule} | rules classic | edition 2014 | edition 2024
    set {who} hp {n} | set {who} max {n} | set {who} count {n} | set {who} tally {small} | set {who} name {pc}
    end round | add {small} {kind} | add {n} {kind} pooled | add {n} villagers ally | add warlord cr {small} | d20
    {who}: front {who} | {who}: front off | set {who} bystander | hit {who}, {who} {amount} half | attack ally
    pc {pc} level {small} wizard | pc {pc} level 9 rogue evasion | heal {who}, {who} {amount} | ghouls: attack
    goal hold {small} rounds | goal defeat {who} | goal protect {small} {who} | goal defeat {who} secret | goal off
    round {small}: reveal {who} | round {small}: add 5 ghouls | round {small}: morale | round {small}: note x | chat
    event off 1 | note x | note off | morale | morale all dc 15 | wave ogre round {small} | wave off 1 | goals
    wave 5 ghouls round {small} hidden | {who}: wave off
    {who}: {spell} on {who} dc 13 | {spell} on {small} {who}, {who} saved dc 13 {by} | {spell} level 5 {by} dc 13
    zone {spell} on {who}, {who} dc 13 | zone {spell} and {who} | keep | legendary | legendary resistance | uses {who}
    {who}: fireball on {who}, {who}; save {who} saved | save {who} fireball saved | short rest
    {who}: {spell} on {who} dc 13; counterspell dc 13 {by} | {spell} {by} dc 13; {who}: counterspell on {who} failed
    magic missile on {who} {by}; shield | protection from energy on {who} {type} | spare the dying on {pc}
    {who}: use bite on {who} | rider {who} failed | save {who} {n} | save {who} wis dc 13 | recharge {who}
    {condition} {who} save ends wis dc 12 | {condition} {small} {who} | bonus {who} ac +2 save +1 damage +1d6
    {who} takes {amount} {type} | {who} -{small} | {pc} hits {who} for {n} | {small} {who} attack {who} with advantage
    {who} is {condition} | {who} is no longer {condition} | {pc} casts {spell} on {who} | {who} +{small} then next turn
    attack; shield {who} | {amount}; attack {small}; attack {small} | three of {who} are dead | {who} flee
    delete {who} | hide {who} | reveal {who} | count vague | flavour on | look | long rest | recap | show
"""
TEMPLATES = [template.strip() for template in re.split(r"[|\n]", _TEMPLATES) if template.strip()]


def sensible(random, fight):
    names = [f'"{one.name}"' for one in fight.combatants] or ["Ana"]
    names += [f'"{horde.name}#{horde.members[0].number}"' for horde in fight.hordes if horde.members]
    command = random.choice(TEMPLATES)
    for _ in range(2):  # a filler can hold slots of its own
        command = re.sub(r"\{(\w+)\}", lambda slot: random.choice(_FILLERS.get(slot[1], names)), command)
    return command


def garbled(random, fight):
    """A command with words swapped, cut short or dropped, and stray marks among them."""
    words = random.choice([sensible(random, fight), random.choice(_EXAMPLES)]).split()
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(words) + 1)
        stray = random.choice([*"\",:+#-'.?", '""', "x0", "d0", "0d6", "9" * 30, "٣", "²", "é", "\x1b[2J", "{0}", "%s"])
        cut = [word[: random.randint(1, 4)] for word in words[place : place + 1]]
        words[place : place + random.randint(0, 1)] = random.choice([[random.choice(_WORDS)], [stray], cut, []])
    return random.choice([" ", " ", " ", ""]).join(words)
