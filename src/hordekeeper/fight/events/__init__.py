"""What a command did, as data. `language.wording` words it for the GM or for the players when it is shown."""

# ruff: noqa: F403

from hordekeeper.fight.events.areas import *
from hordekeeper.fight.events.attacks import *
from hordekeeper.fight.events.base import *
from hordekeeper.fight.events.counts import *
from hordekeeper.fight.events.effects import *
from hordekeeper.fight.events.hit_points import *
from hordekeeper.fight.events.monsters import *
from hordekeeper.fight.events.outcome import *
from hordekeeper.fight.events.roster import *
from hordekeeper.fight.events.set_pieces import *
from hordekeeper.fight.events.settings import *
from hordekeeper.fight.events.turns import *
