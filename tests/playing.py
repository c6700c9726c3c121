"""Fights written as a GM would say them."""

import atexit

from hordekeeper import Table
from hordekeeper.language.wording.players import news

RATS = "add 40 mire rats homebrew hp 10 ac 12 attack +4 1d6+2 piercing"
"""Each hit is 5 damage."""

MUD_IMP = """## Mud Imp
*Small elemental, neutral*
**Armor Class** 11
**Hit Points** 9 (2d6 + 2)
|STR|DEX|CON|INT|WIS|CHA|
|---|---|---|---|---|---|
|8 (-1)|12 (+1)|12 (+1)|7 (-2)|10 (+0)|7 (-2)|
**Challenge** 1/4 (50 XP)
### Actions
***Slap.*** *Melee Weapon Attack:* +3 to hit, reach 5 ft., one target. *Hit:* 4 (1d6 + 1) bludgeoning damage.
"""


class Played:
    def __init__(self, *commands, seed=5):
        self.table = Table.scratch(seed=seed)
        atexit.register(self.table.close)
        self.say(*commands)

    def say(self, *commands):
        for command in commands:
            self.reply = self.table.say(command)
        return self

    def __getitem__(self, name):
        return next(one for one in self.fight.combatants if one.name.lower() == name.lower())

    @property
    def fight(self):
        return self.table.fight

    @property
    def horde(self):
        return self.fight.hordes[0]

    @property
    def standing(self):
        """The first horde's count and tally."""
        return self.horde.count, self.horde.tally

    @property
    def hps(self):
        return [one.hp for one in self.fight.characters]

    @property
    def told(self):
        return str(self.reply)

    @property
    def overheard(self):
        """All that the players' log says."""
        view = self.table.view()
        return " ".join(
            line.text for lines in news([entry.outcome for entry in view.log], view.fight) for line in lines
        )

    def turns(self, count):
        return [self.say("next").fight.acting.name for _ in range(count)]
