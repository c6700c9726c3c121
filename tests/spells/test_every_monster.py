"""Nothing in a bundled stat block, and no SRD spell, sends the GM to a book."""

import pytest
from playing import RATS, Played

from hordekeeper.bestiary import bundled
from hordekeeper.fight import events
from hordekeeper.fight.engine import apply
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.language.wording.gm import for_gm
from hordekeeper.rules.chance import Roller
from hordekeeper.rules.vocabulary import EDITIONS

RESOLVED = events.Attacked | events.AreaResolved | events.ResistanceUsed


def play(fight, command):
    return apply(fight, parse(command, Context(fight, Catalogue())).intent, Roller(1))


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_feature_is_resolved_or_explained_and_every_known_spell_is_cast(edition):
    party = Played(f"edition {edition}", "pc Ana hp 900 ac 5").fight
    for name, block in bundled.monsters(edition).items():
        fight, _ = play(party, f'add "{name}"')
        user = f'"{fight.npcs[0].name}": '
        for feature in block.features:
            verb = "legendary" if feature.section == "legendary action" else "use"
            _, outcome = play(fight, f'{user}{verb} "{feature.name}" on Ana')
            explained = any(isinstance(event, events.FeatureUsed) and event.text for event in outcome.events)
            worked = any(isinstance(event, RESOLVED | events.SpellCast) for event in outcome.events)
            assert explained or worked, (name, feature.name)
            assert for_gm(outcome)
        for known in block.spellcasting.spells if block.spellcasting else ():
            _, outcome = play(fight, f'{user}cast "{known.name}" on {"Ana" if known.name != "Shield" else user[:-2]}')
            assert for_gm(outcome), (name, known.name)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_spell_with_figures_changes_the_fight(edition):
    start = Played(
        f"edition {edition}", RATS, "add 3 brutes hp 9", "add Gnash hp 9", "pc Ana dc 40", "hit Gnash 1"
    ).fight
    for name, spell in bundled.spells(edition).items():
        if name == "Shield":
            continue
        harms = spell.damage or spell.condition or spell.effect or spell.removes or spell.kills
        targets = ["Gnash"] if spell.healing or spell.temp_hp else ["Gnash", "brute 2", "mire rats"]
        for target in targets:
            fight, outcome = play(start, f'cast "{name}" on {target} by Ana heroic')
            assert for_gm(outcome)
            too_weak = spell.hit_point_pool and "too weak" in for_gm(outcome)[0].text
            assert (fight.npcs != start.npcs) == bool(harms or spell.healing or spell.temp_hp) or too_weak, (
                name,
                target,
            )
        if spell.lingers:
            assert play(start, f'zone "{name}" by Ana')[0].zones[0].area.spell.name == name
