"""The kinds of word in a grammar, each typed with what it stands for."""

from typing import Generic, TypeVar

from hordekeeper.language.context import Named
from hordekeeper.rules.areas import Size
from hordekeeper.rules.dice import Dice
from hordekeeper.rules.settings import Method, RuleSet
from hordekeeper.rules.vocabulary import Ability, Condition, DamageType, Edition, Quality

_Value = TypeVar("_Value")


class Kind(str, Generic[_Value]):
    """The name of a terminal. Its type parameter is the value that a `ParseNode` gives for it."""


ABILITY = Kind[Ability]("ABILITY")
ACTION = Kind[str]("ACTION")
AMOUNT = Kind[Dice]("AMOUNT")
AREA = Kind[tuple[Edition, str]]("AREA")
BONUS = Kind[int]("BONUS")
CONDITION = Kind[Condition]("CONDITION")
COUNT = Kind[int]("COUNT")
CREATURE = Kind[str]("CREATURE")
DICE = Kind[Dice]("DICE")
EDITION = Kind[Edition]("EDITION")
EFFECT = Kind[str]("EFFECT")
HORDE = Kind[Named]("HORDE")
LIMIT = Kind[str]("LIMIT")
METHOD = Kind[Method]("METHOD")
MONSTER = Kind[str]("MONSTER")
NAME = Kind[str]("NAME")
NEEDS = Kind[str]("NEEDS")
NUMBER = Kind[int]("NUMBER")
QUALITY = Kind[Quality]("QUALITY")
RATING = Kind[str]("RATING")
REST = Kind[str]("REST")
RULES = Kind[RuleSet]("RULES")
SIGNED = Kind[int]("SIGNED")
SIZE = Kind[Size]("SIZE")
SPELL = Kind[tuple[Edition, str]]("SPELL")
TIMES = Kind[int]("TIMES")
TITLE = Kind[str]("TITLE")
TYPE = Kind[DamageType]("TYPE")
WEAPON = Kind[str | None]("WEAPON")
WHO = Kind[Named]("WHO")
