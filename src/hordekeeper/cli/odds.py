"""`horde odds`."""

from dataclasses import dataclass
from typing import Any

import click
from msgspec.structs import replace

from hordekeeper.bestiary.spell import Spell
from hordekeeper.bestiary.statblock import Attack, Saves, StatBlock
from hordekeeper.cli.charts import Bars, bar_chart, print_report
from hordekeeper.cli.preparing import edition_option, rules_option
from hordekeeper.cli.terminal import json_option, print_json
from hordekeeper.fight.model.records import Area, RollOptions
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.resolving.targeting import routine
from hordekeeper.forecast import odds_report
from hordekeeper.forecast.area_odds import area_odds
from hordekeeper.forecast.odds import Odds, attack_odds, horde_of
from hordekeeper.forecast.report import percent
from hordekeeper.language.catalogue import spell_terms
from hordekeeper.language.commands.areas import PLAIN
from hordekeeper.language.commands.phrases import listed_spell, with_damage
from hordekeeper.language.matching import best, did_you_mean
from hordekeeper.rules import limits
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.settings import RULE_SETS, RuleSet
from hordekeeper.rules.successes import RollMode
from hordekeeper.rules.vocabulary import Edition
from hordekeeper.table import Table


@dataclass(frozen=True)
class _Question:
    """The command's options."""

    attacks: int | None
    count: int | None
    bonus: int | None
    ac: int | None
    area: str | None
    dc: int | None
    hp: int | None
    monster: str | None
    damage: str | None
    advantage: bool
    disadvantage: bool
    edition: Edition | None
    rules: RuleSet | None

    def __post_init__(self) -> None:
        limits.NUMBER.check(abs(self.bonus or 0))
        for name in ("attacks", "count", "ac", "dc", "hp"):
            if (number := getattr(self, name)) is not None and limits.NUMBER.check(number) < 1:
                raise click.BadParameter("it is at least 1.", param_hint=f"--{name}")

    def of_attacks(self) -> Odds:
        self._refuse("attacks", dc=self.dc, hp=self.hp)
        if self.ac is None or (self.attacks is None) == (self.count is None):
            raise click.UsageError("Give --ac and one of --attacks and --count, or else --area.")
        limits.HORDE.check(self.count or 0)
        if block := self._block():
            kinds = routine(horde_of(block, 1))
        elif self.bonus is None or self.damage is None:
            raise click.UsageError("Give --bonus and --damage, or a --monster.")
        else:
            kinds = [(Attack("Attack", self.bonus, Damage()), 1)]
        volley = [(kinds[0][0], self.attacks)] if self.attacks else [(one, n * (self.count or 1)) for one, n in kinds]
        typed: dict[str, object] = {"bonus": self.bonus, "damage": self._damage()}
        typed = {name: figure for name, figure in typed.items() if figure is not None}
        volley = [(replace(attack, **typed), attacks) for attack, attacks in volley]
        return attack_odds(
            volley, self.ac, by=block, options=self._call(), settings=RULE_SETS[self.rules or "standard"]
        )

    def of_area(self, name: str) -> Odds:
        self._refuse("an area", attacks=self.attacks, ac=self.ac)
        spell, caught = self._spell(name)
        if damage := self._damage():
            spell = with_damage(spell, damage)
        block = self._block() or StatBlock("Monster", self.hp or 0)
        block = replace(block, hp=self.hp or block.hp)
        if self.bonus is not None:
            block = replace(block, saves=Saves(*[self.bonus] * 6))
        if not block.hp or (spell.save and self.dc is None) or spell == PLAIN:
            raise click.UsageError("An area needs --dc, a --monster or --hp, and --damage unless it is a spell.")
        area = Area(spell, self.count or caught, self.dc, self._call())
        return area_odds(area, block, settings=RULE_SETS[self.rules or "standard"])

    def _spell(self, name: str) -> tuple[Spell, int]:
        for size, caught in CAUGHT.items():
            if size == name.lower():
                return PLAIN, caught
        terms = spell_terms(self.edition or "2024")
        if not (match := best(name.split(), terms, whole=True)).terms:
            raise click.ClickException(f"“{name}” is no size or area spell.{did_you_mean(name, terms)}")
        spell = listed_spell(match.only(name).value)
        return spell, Fight(rule_set=self.rules or "standard").caught_by(spell)

    def _block(self) -> StatBlock | None:
        if not self.monster:
            return None
        with Table.scratch(own_monsters=True) as table:
            return table.catalogue.block(table.catalogue.one(self.monster, self.edition or "2024"))

    def _damage(self) -> Damage | None:
        return None if self.damage is None else Damage((Part(Dice.parse(self.damage)),))

    def _call(self) -> RollOptions:
        modes: dict[RollMode, bool] = {"advantage": self.advantage, "disadvantage": self.disadvantage}
        return RollOptions(modes=tuple(mode for mode, given in modes.items() if given))

    def _refuse(self, what: str, **options: int | None) -> None:
        if stray := [name for name, value in options.items() if value is not None]:
            raise click.UsageError(f"--{stray[0]} is not for {what}.")


@click.command()
@click.option("--attacks", type=int, metavar="N", help="How many attacks are made.")
@click.option("--count", type=int, metavar="N", help="How many monsters make all their attacks, or are caught.")
@click.option("--monster", metavar="NAME", help="Take the figures from its stat block.")
@click.option("--bonus", type=int, metavar="N", help="To hit, or to save.")
@click.option("--damage", metavar="DICE", help="Of one hit, or of the area.")
@click.option("--ac", type=int, metavar="N", help="Of the target.")
@click.option("--area", metavar="SPELL|SIZE", help="Count the kills from a spell, or from tiny, small, large…")
@click.option("--dc", type=int, metavar="N", help="Of the save against the area.")
@click.option("--hp", type=int, metavar="N", help="Of each monster in the area.")
@click.option("--advantage", "--adv", is_flag=True, help="On the attacks, or on the saves.")
@click.option("--disadvantage", "--dis", is_flag=True)
@click.option("--at-least", type=int, metavar="N", help="Give the chance of this much damage, or this many kills.")
@edition_option
@rules_option
@json_option
def odds(at_least: int | None, as_json: bool, **options: Any) -> None:
    """Work out exact odds, beside what each `rolls` method gives.

    \b
    horde odds --attacks 10 --bonus 4 --damage 1d6+2 --ac 16 --at-least 40
    horde odds --monster skeleton --count 20 --ac 18 --advantage
    horde odds --area fireball --monster zombie --dc 15 --at-least 12
    horde odds --area large --damage 4d8 --hp 13 --bonus 2 --dc 14
    """
    question = _Question(**options)
    found = question.of_area(question.area) if question.area else question.of_attacks()
    if as_json:
        return print_json(odds_report.document(found, at_least))
    bins = odds_report.histogram(found)
    tallest = max(one.chance for one in bins)
    bars = Bars("Chance with real dice", [one.chance / tallest for one in bins], [percent(one.chance) for one in bins])
    marks = [", ".join(one.methods) for one in bins]
    chart = bar_chart(found.unit.capitalize(), [one.label for one in bins], [bars], length=24, marks=marks)
    return print_report(odds_report.of_odds(found, at_least), chart)
