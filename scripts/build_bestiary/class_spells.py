"""Which spells each class can cast. The 2024 lists serve both editions, as the typical heroes do."""

import re

_HEADING = re.compile(r"^#### (.+)\n\n_(?:Level [1-9] \w+|\w+ Cantrip) \((.+)\)_", re.MULTILINE)


def of_2024(markdown: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for name, classes in _HEADING.findall(markdown):
        for class_name in classes.lower().split(", "):
            lists.setdefault(class_name, []).append(name)
    return dict(sorted(lists.items()))
