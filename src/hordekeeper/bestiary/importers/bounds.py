"""The limits that keep a hostile or broken file from costing more than its size."""

from hordekeeper.rules.limits import FILE, Limit

CREATURES = Limit(20_000, "creatures in a file")
IMPORT = Limit(10 * FILE.most, "bytes (200 MB) in the files of one import")
VALUES = Limit(2_000_000, "values in YAML or XML, counting each that a YAML alias repeats")
ENTRIES = Limit(CREATURES.most, "entries in a list")
LINES = Limit(500_000, "lines of text in a file")
LINE = Limit(20_000, "characters in a line")
COPIES = Limit(10, "copies of copies, and a creature cannot be a copy of itself")
COPIED = Limit(FILE.most, "characters that an import's copies take from their bases")
ITEMS = Limit(1_000, "items on a Foundry actor")
PARTS = Limit(200, "activities, damage parts or enrichers on a Foundry item")
