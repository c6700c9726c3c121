"""The parts of one store, together."""

from hordekeeper.fight.model.state import Fight
from hordekeeper.store.database import Database
from hordekeeper.store.fights import Fights, SavedFight
from hordekeeper.store.history import History
from hordekeeper.store.monsters import OwnMonsters
from hordekeeper.store.parties import Parties
from hordekeeper.store.receipts import Receipts
from hordekeeper.store.trash import Trash


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.trash = Trash(database)
        self.history = History(database)
        self.fights = Fights(database, self.history, self.trash)
        self.parties = Parties(database, self.trash)
        self.monsters = OwnMonsters(database)
        self.receipts = Receipts(database)

    def open_or_start(self) -> SavedFight:
        """The open fight. The first command starts one."""
        return self.fights.current() or self.fights.start(None, Fight(), self.parties.add())
