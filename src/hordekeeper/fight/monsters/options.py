"""What a monster can do now, each in a line."""

from msgspec.structs import replace

from hordekeeper.bestiary import layout, reminders
from hordekeeper.bestiary.statblock import Feature, Section, Spellcasting
from hordekeeper.fight.events import Option
from hordekeeper.fight.model import bearers, uses
from hordekeeper.fight.model.combatants import Horde, Monster


def options(one: Horde | Monster, *sections: Section) -> tuple[Option, ...]:
    """Its features in those sections, but for those that it has no use left of."""
    features = reminders.features_of(one.block)
    ready = [feature for feature in features if feature.section in sections and uses.is_ready(one, feature)]
    return tuple(Option(each.name, _line(one, each)) for each in ready if not reminders.lists_spells(each.name))


def spell_options(one: Horde | Monster) -> tuple[Option, ...]:
    """The spells that it can still cast, by what each takes."""
    casting = one.block.spellcasting
    if not casting or not (lists := _spell_lists(one, casting)):
        return ()
    return (Option("Spells", reminders.spellcasting_line(casting)), *lists)


def spent_options(one: Horde | Monster) -> tuple[Option, ...]:
    """What it, or each of its members, has none left of."""
    found = []
    for ref, each in bearers.within(one):
        spent = [limit.name for limit in uses.limits(one).values() if each.spent.count(limit.name) >= limit.most]
        if spent:
            found.append(Option(f"Spent by number {ref.member}" if ref.member else "Spent", ", ".join(spent)))
    return tuple(found)


def _line(one: Horde | Monster, feature: Feature) -> str:
    """An imported monster's own text is long, so this gives only the figures that were read from it."""
    notes: list[str] = [feature.section] if feature.section == "bonus action" else []
    if feature.cost > 1:
        notes.append(f"costs {feature.cost}")
    if feature.per_day and (limit := uses.of_feature(one, feature)):
        notes.append(f"{uses.left(one, limit)} left")
    figures = layout.describe(replace(one.block, passages=()), feature)
    return f"({', '.join(notes)}) {figures}".strip() if notes else figures


def _spell_lists(one: Horde | Monster, casting: Spellcasting) -> list[Option]:
    counted = uses.limits(one)
    lists: dict[str, list[str]] = {}
    for known in casting.spells:
        limit = counted.get(uses.slots_name(known.slot) if known.slot else known.name)
        if known.source or (known.per_day and limit and not uses.left(one, limit)):
            continue
        heading = "At will"
        if limit and known.slot:
            heading = f"Level {known.slot} ({uses.left(one, limit)} left)"
        elif limit and known.per_day:
            heading = f"{uses.left(one, limit)} left each"
        lists.setdefault(heading, []).append(reminders.spell_name(known))
    return [Option(heading, ", ".join(names)) for heading, names in lists.items()]
