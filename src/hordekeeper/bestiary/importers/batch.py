"""What the files of one import know of each other: the bases of copies, and parts that are kept apart."""

from collections.abc import Iterable, Mapping

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.importers.bounds import COPIED, COPIES
from hordekeeper.bestiary.importers.found import FoundCreature
from hordekeeper.bestiary.importers.node import Node
from hordekeeper.bestiary.reader.markup import quoted
from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import MalformedError
from hordekeeper.rules.vocabulary import Edition


class Batch:
    """Every file is searched before any creature is read, so their order does not matter."""

    def __init__(self, own: Mapping[str, StatBlock] | None = None) -> None:
        self._own = {} if own is None else own
        self._creatures: dict[str, list[FoundCreature]] = {}
        self._records: dict[tuple[str, ...], list[Node]] = {}
        self._bases: dict[str, StatBlock] = {}
        self._depth = 0
        self._copied = 0
        self.records_kept = 0

    def add_creatures(self, creatures: Iterable[FoundCreature]) -> None:
        for creature in creatures:
            self._creatures.setdefault(creature.name.casefold(), []).append(creature)

    def add_record(self, key: tuple[str, ...], record: Node) -> None:
        """Keep a record for the creatures of its own format, which know its key."""
        self._records.setdefault(key, []).append(record)
        self.records_kept += 1

    def records(self, *key: str) -> list[Node]:
        return self._records.get(key, [])

    def count_copied(self, base: object) -> None:
        """A short file can copy a long base thousands of times."""
        self._copied = COPIED.check(self._copied) + len(repr(base))

    def base(self, name: str, copy: str, edition: Edition, doubts: list[str]) -> StatBlock:
        """The monster that `copy` is based on: one of this import, one of the GM's own, or a bundled one."""
        block = self._imported(name, copy) or self._own_base(name, doubts) or _bundled(name, edition, doubts)
        self.count_copied([passage.text for passage in block.passages])
        return block

    def _imported(self, name: str, copy: str) -> StatBlock | None:
        key = name.casefold()
        if key in self._bases:
            return self._bases[key]
        # A creature that keeps its base's name may be that base's stand-in, and would find itself.
        others = [each for each in self._creatures.get(key, []) if not (each.is_copy and key == copy.casefold())]
        if not others:
            return None
        self._depth = COPIES.check(self._depth + 1)
        try:
            self._bases[key] = others[0].draft().finish().block
        finally:
            self._depth -= 1
        return self._bases[key]

    def _own_base(self, name: str, doubts: list[str]) -> StatBlock | None:
        if block := self._own.get(name):
            doubts.append(f"Its base is not in the import, so the figures of your own {block.name} are used.")
        return block


def _bundled(name: str, edition: Edition, doubts: list[str]) -> StatBlock:
    """Look in that edition first."""
    other: Edition = "2014" if edition == "2024" else "2024"
    for source in (edition, other):
        monsters = bundled.monsters(source)
        if found := next((each for each in monsters if each.lower() == name.lower()), None):
            doubts.append(f"Its base is not in the import, so the figures of the bundled {source} {found} are used.")
            return monsters[found]
    raise MalformedError(f"It is based on {quoted(name)}, which is not in the import, your own monsters or the SRD.")
