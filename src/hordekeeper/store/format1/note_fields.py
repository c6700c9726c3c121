"""How each `note` event of format 1 becomes a typed event."""

from typing import NamedTuple


class NoteFields(NamedTuple):
    tag: str
    who: tuple[str, ...] | str
    """A field for each id, or one field for them all."""
    numbers: tuple[str, ...]
    text: str | None
    unstated: str = ""
    """The text, where the note had none."""


NOTE_FIELDS = {
    "edition": NoteFields("editionset", (), (), "edition"),
    "rules": NoteFields("rulesetchosen", (), (), "name"),
    "rule": NoteFields("rulechanged", (), (), "setting"),
    "own_rule": NoteFields("horderulechanged", ("who",), (), "setting"),
    "own_rule_holds": NoteFields("hordekeepsrule", ("who",), (), "setting"),
    "focus": NoteFields("focused", ("who",), (), None),
    "front": NoteFields("frontset", "who", (), None),
    "front_off": NoteFields("frontended", (), (), None),
    "reach": NoteFields("reachset", (), ("reach",), None),
    "reach_off": NoteFields("reachended", (), (), None),
    "count_shown": NoteFields("countshown", (), (), "how"),
    "flavour": NoteFields("flavourset", (), (), "value"),
    "enlisted": NoteFields("characteradded", ("who",), (), "fields"),
    "revised": NoteFields("fieldsset", ("who",), (), "fields"),
    "renamed": NoteFields("renamed", ("who",), (), "old_name"),
    "max_raised": NoteFields("maximumraised", ("who",), ("old_maximum",), None),
    "deleted": NoteFields("deleted", "who", (), None),
    "hidden": NoteFields("hidden", ("who",), (), None),
    "revealed": NoteFields("revealed", ("who",), (), None),
    "rested": NoteFields("rested", "who", (), None),
    "added_again": NoteFields("addedagain", ("who",), ("count",), None),
    "mixed_hordes": NoteFields("hordesmixed", (), (), None),
    "fortitude_ignored": NoteFields("traitignored", (), (), "trait", "Undead Fortitude"),
    "guessed": NoteFields("nameguessed", (), (), "typed"),
    "reinforced": NoteFields("reinforced", ("who",), ("count", "total"), None),
    "killed": NoteFields("killed", ("who",), ("count", "left"), None),
    "removed": NoteFields("removed", ("who",), ("count", "left"), None),
    "returned": NoteFields("returned", ("who",), ("count", "total"), None),
    "slain_one": NoteFields("monsterkilled", ("who",), (), None),
    "removed_one": NoteFields("monsterremoved", ("who",), (), None),
    "returned_one": NoteFields("monsterreturned", ("who",), (), None),
    "split": NoteFields("splitup", ("who",), ("count", "hp_each", "weakest"), None),
    "detached": NoteFields("detached", ("who", "other"), ("count", "left"), None),
    "merged": NoteFields("merged", ("who", "other"), ("total",), None),
    "split_offer": NoteFields("fewleft", ("who",), (), None),
    "others_stand": NoteFields("othersstand", ("who",), (), None),
    "healed": NoteFields("healed", ("who",), ("amount", "hp", "max_hp"), None),
    "mended": NoteFields("hordehealed", ("who",), ("amount", "to_next_kill"), None),
    "temp_hp": NoteFields("temphpgiven", ("who",), ("temp_hp",), None),
    "death_save_due": NoteFields("deathsavedue", ("who",), (), None),
    "death_save": NoteFields("deathsavemade", ("who",), ("successes", "failures"), None),
    "stable": NoteFields("stabilised", ("who",), (), None),
    "died": NoteFields("died", ("who",), (), None),
    "rallied": NoteFields("revived", ("who",), (), None),
    "initiative": NoteFields("initiativeset", ("who",), ("initiative",), None),
    "rolled_initiative": NoteFields("initiativerolled", ("who",), ("initiative", "roll", "bonus"), None),
    "reordered": NoteFields("reordered", ("who", "other"), (), "side"),
    "round": NoteFields("roundstarted", (), ("round",), None),
    "turn": NoteFields("turnstarted", ("who",), (), None),
    "turn_unfocused": NoteFields("turnstarted", ("who",), (), None),
    "idle": NoteFields("idled", ("who",), (), None),
    "effect_ended": NoteFields("effectended", ("who",), (), "effect"),
    "immune": NoteFields("immunityoverruled", ("who",), (), "condition"),
    "zone_ended": NoteFields("zoneended", "who", (), "name"),
    "no_dc": NoteFields("zonelacksdc", (), (), "name"),
    "lingers": NoteFields("couldlinger", (), (), None),
    "destroy_level": NoteFields("destroyneedslevel", ("who",), ("level",), "cr"),
    "destroy_beyond": NoteFields("destroyimpossible", ("who",), (), "cr"),
    "legendary": NoteFields("legendaryactiondue", ("who",), ("uses",), None),
    "lair": NoteFields("lairactiondue", ("who",), (), None),
    "recharged": NoteFields("recharged", ("who",), ("roll",), "action"),
    "not_recharged": NoteFields("notrecharged", ("who",), ("roll",), "action"),
    "wave_set": NoteFields("waveplanned", ("who",), ("count",), "schedule"),
    "wave": NoteFields("wavearrived", ("who",), ("count", "total"), None),
    "waves_off": NoteFields("wavescancelled", (), (), None),
    "morale": NoteFields("athalfstrength", ("who",), (), None),
    "leader_fell": NoteFields("leaderfell", ("who",), (), None),
    "victory": NoteFields("nofoesleft", (), (), None),
    "defeat": NoteFields("partydown", (), (), None),
}
