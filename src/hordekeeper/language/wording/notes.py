"""The one-sentence events. Each topic has the GM's sentence and, only if they may hear it, the players'."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hordekeeper.fight.events import Note, Participant, Topic
from hordekeeper.language.matching import listed
from hordekeeper.language.wording.line import Line, Offer
from hordekeeper.language.wording.words import capital, some, verb


class Template(NamedTuple):
    """`{0}` is a number. `{s}` and `{are}` agree with `{who}`, and `{n}` with the first number."""

    gm: str
    players: str | None = None
    tone: Literal["result", "aside"] = "result"
    offer: tuple[str, str] | None = None


def _public(text: str) -> Template:
    return Template(text, text)


def _aside(text: str, offer: tuple[str, str] | None = None) -> Template:
    return Template(text, tone="aside", offer=offer)


TEMPLATES: dict[Topic, Template] = {
    "edition": Template("Monsters and spells now come from the {text} SRD."),
    "rules": Template("The {text} horde rules are in force."),
    "rule": Template("The rule is now: {text}."),
    "own_rule": Template("For {who}, the rule is now: {text}."),
    "focus": Template("Bare commands now concern {who}."),
    "front": _public("The front line is {all}."),
    "front_off": _public("There is no front line now."),
    "reach": _public("At most {0:,} can reach each target in melee."),
    "reach_off": _public("Any number can reach each target."),
    "count_shown": Template("The count that the players see is {text}."),
    "flavour": Template("Flavour is {text}."),
    "enlisted": Template("{who} joins the party{detail}.", "{who} joins the party."),
    "revised": Template("{who}: {text}."),
    "deleted": Template("Deleted from the fight: {all}."),
    "hidden": Template("{who} {are} hidden from the players."),
    "revealed": Template("The players can now see {who}.", "{who} appear{s}!"),
    "rested": _public("A long rest restores {all}."),
    "added_again": _aside("That is a second horde. To swell {who} instead, `undo` and `reinforce {0}`."),
    "mixed_hordes": _aside("The rules advise one kind of monster to a battle, told apart by description."),
    "fortitude_ignored": _aside("Undead Fortitude is ignored while the horde is pooled."),
    "healed": Template("{who} regains {0:,} and has {1:,} of {2:,} hit points.", "{who} is healed."),
    "mended": Template("{who} regain {0:,}: {1:,} damage to the next kill."),
    "temp_hp": Template("{who} has {0:,} temporary hit points."),
    "reinforced": Template("{some} join{n} the horde, making {1:,}.", "{more} join the horde!"),
    "killed": Template("{some} fall{n}. {remain}.", "{some} fall{n}."),
    "removed": Template("{some} leave{n} the fight. {remain}.", "{some} leave{n} the fight."),
    "returned": Template("{some} return{n} to the fight, making {1:,}.", "{more} return to the fight!"),
    "slain_one": _public("{who} is slain."),
    "removed_one": _public("{who} is out of the fight."),
    "returned_one": _public("{who} returns to the fight."),
    "split": Template("{who} now fight as individuals, with {1:,} hit points each. The weakest has {2:,}."),
    "detached": Template("Set apart as {other}: {some}. {remain} in the horde.", "{other} are apart from the horde."),
    "merged": Template("{who} rejoin {other}, making {0:,}.", "{who} rejoin {other}."),
    "initiative": Template("{who} act{s} on {0}."),
    "rolled_initiative": _aside("{who} roll{s} {0} for initiative ({1}{2:+})."),
    "reordered": Template("{who} now act{s} {text} {other}."),
    "round": _public("Round {0} begins."),
    "turn": _public("{whose} turn."),
    "turn_unfocused": Template("{whose} turn. They are not in focus: say `{who}: attack`.", "{whose} turn."),
    "idle": _public("{who} make no attack."),
    "effect_ended": _public("{who} {are} no longer {state}."),
    "immune": _aside("By the stat block, {who} cannot be {text}. `undo` if that should hold.", ("Undo", "undo")),
    "zone_ended": _public("{text} ends."),
    "no_dc": _aside("{text} has no DC, so a quarter save. Say the zone again with `dc 15` to roll."),
    "destroy_level": _aside("Destroying CR {text} undead takes a cleric of level {0}."),
    "destroy_beyond": _aside(
        "By the rules, no cleric destroys CR {text} undead. `undo` if that should hold.", ("Undo", "undo")
    ),
    "wave_set": Template("{some} will arrive {text}."),
    "wave": Template("A wave of {some} arrives, making {1:,}.", "A wave of {wave} arrives!"),
    "waves_off": Template("No more waves will come."),
    "split_offer": _aside("Few {noun} are left. `split` tracks them one by one.", ("Split", '"{who}": split')),
    "others_stand": _aside("{who} still stand. `{who}:` turns to them.", ("Turn to them", '"{who}":')),
    "max_raised": _aside("That is above the old maximum of {0:,}, so it is the new maximum too.", ("Undo", "undo")),
    "renamed": Template("{text} {are} now called {who}."),
    "lingers": _aside("That was once. To have it bite every round, `undo` and say it after `zone`."),
    "own_rule_holds": _aside(
        "{who} keep their own setting. `{who}: rule {text}` changes it too.", ("Change it", '"{who}": rule {text}')
    ),
    "guessed": _aside("If “{text}” is a monster of your own, `undo` and add `homebrew`."),
    "morale": _aside("{who} are at half strength. Do they hold? If they flee, `remove all`."),
    "leader_fell": _aside("The horde has lost {who}. Does it hold? If it flees, `remove all`."),
    "victory": Template("No enemy is left standing. `recap` sums up the fight.", offer=("Recap", "recap")),
    "defeat": _public("The whole party is down."),
    "legendary": _aside("{who} may take a legendary action ({0} a round)."),
    "lair": _aside("Initiative 20: {whose} lair acts."),
    "recharged": _aside("{whose} {text} recharges on a {0}."),
    "not_recharged": _aside("{whose} {text} does not recharge on a {0}."),
    "death_save_due": Template("{who} makes a death save: `death {who} 12`.", "{who} makes a death save."),
    "death_save": _public("{whose} death saves: {0} made, {1} failed."),
    "stable": _public("{who} is stable."),
    "died": _public("{who} dies."),
    "rallied": _public("A natural 20! {who} rises with 1 hit point."),
}


def state(effect: str) -> str:
    """An effect as it follows "is": `raging`, `at +2 to hit`."""
    if effect in ("advantage", "disadvantage") or effect[0] in "+-":
        return f"at {effect}"
    return "exhausted" if effect == "exhaustion" else effect


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def fill(template: str, note: Note, participants: Mapping[int, Participant], *, exact: bool = True) -> str:
    named = [participants[who] for who in note.who]
    first = named[0] if named else Participant("")
    number, left = (*note.numbers, 0, 0)[:2]
    many = first.noun is not None
    return template.format(
        *note.numbers,
        who=first.name,
        whose=possessive(first.name),
        noun=first.noun,
        other=named[-1].name if named else "",
        all=listed(participant.name for participant in named),
        some=some(number, first),
        more=f"{number:,} more {first.noun}" if exact and number > 1 else f"more {first.noun}",
        wave=some(number, first) if exact else first.noun,
        remain=verb(left, "remain") if left else "None remain",
        text=note.text,
        state=state(note.text or " "),
        detail=f" ({note.text})" if note.text else "",
        s="" if many else "s",
        are="are" if many else "is",
        n="s" if number == 1 else "",
    )


def for_gm(note: Note, participants: Mapping[int, Participant]) -> Line:
    template = TEMPLATES[note.topic]
    offer = Offer(template.offer[0], fill(template.offer[1], note, participants)) if template.offer else None
    return Line(capital(fill(template.gm, note, participants)), tone=template.tone, offer=offer)
