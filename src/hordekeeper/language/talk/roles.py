"""Who does it, and to whom."""

from hordekeeper.language.talk.clause import Clause, require
from hordekeeper.language.talk.things import Name, Thing

_BEFORE_A_NAME = ("all", "each", "of", "again", "hostile", "ally", "rest", "only")
_AUXILIARIES = ("be", "get")


def marker(clause: Clause, name: Name) -> Thing:
    """The word that leads the name, or the list that it is in: the `on` of "on Theron and 8 zombies"."""
    lead: Thing = name
    while isinstance(lead, Name):
        count = clause.before(lead, skipping=_BEFORE_A_NAME)
        is_counted = lead.horde and count.means("number", "times") and clause.before(count).means("to", "by", "and")
        lead = clause.before(count if is_counted else lead, skipping=(*_BEFORE_A_NAME, "and"))
    return lead


def is_passive(clause: Clause, verb: Thing) -> bool:
    """ "gets hit", "is healed" """
    is_participle = not verb.text.lower().split()[0].endswith(("ing", "s"))
    return is_participle and clause.before(verb, skipping=("all", "each", "crit", "not", "again")).means(*_AUXILIARIES)


def take_roles(clause: Clause, verb: Thing | None, *, receives: bool = False) -> tuple[list[Name], list[Name]]:
    """The doers and the targets. With `receives`, or in the passive, those before the verb are targets.

    With no verb, the first name is the doer if the others are its enemies or are marked as targets.
    """
    doers: list[Name] = []
    targets: list[Name] = []
    unmarked: list[Name] = []
    for name in clause.take_names():
        lead = marker(clause, name)
        owns = name.owner and clause.after(name).means("means", "scenery", "spell name", "action", "breath", "blow")
        if lead.means("by") or owns:
            doers.append(name)
        elif lead.means("to"):
            targets.append(name)
        else:
            unmarked.append(name)
    if verb is None:
        first, others = unmarked[:1], [*unmarked[1:], *targets]
        stands_apart = first and others and not doers and not clause.after(first[0]).means("and")
        if stands_apart and all(name in targets or name.one.ally != first[0].one.ally for name in others):
            return first, others
        return doers, unmarked + targets
    subjects = [name for name in unmarked if clause.place(name) < clause.place(verb)]
    objects = [name for name in unmarked if name not in subjects]
    if receives or is_passive(clause, verb):
        require(not (subjects and (objects or targets)))
        return doers, subjects + objects + targets
    if doers and not objects and not targets:  # "Vex hit by the ogre"
        return doers, subjects
    require(not (doers and subjects))
    return doers + subjects, objects + targets


def first_verb(clause: Clause, *senses: str) -> Thing | None:
    """The first word with one of these senses that is not a noun after a number, as in "12 damage"."""
    for thing in clause.things:
        if thing.means(*senses) and not (thing.means("damage", "blow") and clause.before(thing).means("number")):
            return thing
    return None
