"""The limits that keep a hostile or broken file from costing more than its size."""

from hordekeeper.rules.limits import FILE, Limit

CREATURES = Limit(20_000, "creatures in a file")
DEPTH = Limit(50, "levels of nesting")
VALUES = Limit(2_000_000, "values in a YAML file, counting each that an alias repeats")
LINES = Limit(500_000, "lines of text in a file")
LINE = Limit(20_000, "characters in a line")
COPIES = Limit(10, "copies of copies, and a creature cannot be a copy of itself")
WORDING = Limit(FILE.most, "characters of traits and actions in a file, counting each copy")
