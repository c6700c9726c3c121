"""5e-bits: the 5e-database files and their API."""

from hordekeeper.bestiary.importers.formats.fields import skills_line
from hordekeeper.bestiary.importers.formats.open5e import draft as open5e_draft
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.draft import Draft
from hordekeeper.bestiary.reader.phrases import ability_named


def recognises(creature: Node) -> bool:
    return "hit_points" in creature and ("proficiencies" in creature or "index" in creature)


def draft(creature: Node) -> Draft:
    """Open5e grew from the same data, so only armour, saves and skills differ."""
    made = open5e_draft(creature)
    # Worn armour is listed after the bare figure, while spells and postures are only options.
    armors = list(creature["armor_class"])
    worn = [armor for armor in armors if armor["type"].text == "armor"] or armors
    if worn and not made.ac:
        made.ac = worn[0]["value"].text
    skills = {}
    for entry in creature["proficiencies"]:
        kind, _, name = (entry["proficiency"].label or entry.label).partition(": ")
        bonus = entry["value"].number
        if kind == "Saving Throw" and (ability := ability_named(name)) and bonus is not None:
            made.saves[ability] = bonus
        elif kind == "Skill":
            skills[name] = bonus
    made.skills = made.skills or skills_line(Node(skills))
    return made
