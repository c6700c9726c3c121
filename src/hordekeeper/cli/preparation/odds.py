"""`horde odds`."""

from dataclasses import dataclass
from typing import Any

import click
from msgspec.structs import replace

from hordekeeper.bestiary.statblock import Attack
from hordekeeper.cli.preparation.charts import Bars, bar_chart, print_report
from hordekeeper.cli.preparation.options import edition_option, rules_option
from hordekeeper.cli.terminal import json_option, print_json
from hordekeeper.fight.model.records import RollOptions
from hordekeeper.fight.resolving.targeting import routine
from hordekeeper.fight.spells.casting import Cast
from hordekeeper.forecast.area_odds import area_odds
from hordekeeper.forecast.odds import Odds, attack_odds
from hordekeeper.forecast.report import percent
from hordekeeper.forecast.reports import odds as odds_report
from hordekeeper.language.catalogue import Catalogue
from hordekeeper.language.context import Context
from hordekeeper.language.parse import parse
from hordekeeper.language.wording.words import present
from hordekeeper.rules import limits
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.settings import RuleSet
from hordekeeper.rules.successes import RollMode
from hordekeeper.rules.vocabulary import ABILITIES, Edition
from hordekeeper.table import Table

_HOMEBREW = "monsters homebrew"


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
        if not self.monster and (self.bonus is None or self.damage is None):
            raise click.UsageError("Give --bonus and --damage, or a --monster.")
        limits.HORDE.check(self.count or 0)
        fight = self._set_up(self.monster or f"{_HOMEBREW} hp 1 attack +0 1").fight
        horde = fight.hordes[0]
        kinds = routine(horde)
        volley = [(kinds[0][0], self.attacks)] if self.attacks else [(one, n * (self.count or 1)) for one, n in kinds]
        volley = [(self._as_given(attack), attacks) for attack, attacks in volley]
        options = RollOptions(modes=self._modes())
        return attack_odds(
            volley, self.ac, by=horde.block, attackers=self.count, options=options, settings=fight.settings
        )

    def of_area(self, name: str) -> Odds:
        self._refuse("an area", attacks=self.attacks, ac=self.ac)
        is_size = name.lower() in CAUGHT
        if not (self.monster or self.hp) or (is_size and None in (self.damage, self.dc)):
            raise click.UsageError("An area needs --dc, a --monster or --hp, and --damage unless it is a spell.")
        saves = "" if self.bonus is None else " ".join(f"{ability} {self.bonus:+}" for ability in ABILITIES)
        context = self._set_up(" ".join(present(self.monster or _HOMEBREW, self.hp and f"hp {self.hp}", saves)))
        figures = present(self.damage and str(Dice.parse(self.damage)), self.count and f"x{self.count}")
        words = ("area" if is_size else "cast", name, *figures, *present(self.dc and f"dc {self.dc}"), *self._modes())
        cast = parse(" ".join(words), context).intent
        if not isinstance(cast, Cast):
            raise click.ClickException(f"“{name}” is no size or area spell.")
        return area_odds(cast.area, context.fight.hordes[0].block, settings=context.fight.settings)

    def _set_up(self, monster: str) -> Context:
        """A table with one horde of the monster, at which the question is read as a command would be."""
        with Table.scratch(own_monsters=True) as table:
            table.say(f"edition {self.edition or '2024'}")
            table.say(f"rules {self.rules or 'standard'}")
            table.say(f"add 10 {monster}")
            return Context(table.fight, Catalogue())

    def _as_given(self, attack: Attack) -> Attack:
        if self.bonus is not None:
            attack = replace(attack, bonus=self.bonus)
        if self.damage is not None:
            attack = replace(attack, damage=Damage((Part(Dice.parse(self.damage)),)))
        return attack

    def _modes(self) -> tuple[RollMode, ...]:
        modes: dict[RollMode, bool] = {"advantage": self.advantage, "disadvantage": self.disadvantage}
        return tuple(mode for mode, given in modes.items() if given)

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
    chart = bar_chart(found.noun.capitalize(), [one.label for one in bins], [bars], length=24, marks=marks)
    return print_report(odds_report.of_odds(found, at_least), chart)
