"""Time `horde monsters import`, from start-up to the monsters being stored.

With no arguments it imports 3,000 monsters in each format. Each is the tests' mire gnasher (two traits, a
multiattack, three attacks and a breath) with its own name and distances, so that no action is read only once for all.
Real books have longer texts: name their files or folders to time those instead.

    python benchmarks/imports.py [PATH…]
"""

import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from fights import timed
from harness import horde

SAMPLES = Path(__file__).parent.parent / "tests" / "bestiary" / "gnasher"
COUNT = 3_000


def variant(text: str, number: int) -> str:
    for word in ("Mire", "MIRE", "The"):
        text = text.replace(f"{word} G", f"{word} {number} G").replace(f"{word} g", f"{word} number-{number} g")
    return text.replace("reach 5 ", f"reach {5 + number} ").replace("range 30/", f"range {30 + number}/")


def bestiary(sample: Path) -> str:
    text = sample.read_text("utf-8")
    if sample.suffix == ".xml":
        monster = text[text.index("<monster>") : text.index("</compendium>")]
        return f"<compendium>{''.join(variant(monster, number) for number in range(COUNT))}</compendium>"
    copies = [variant(text, number) for number in range(COUNT)]
    if sample.suffix not in (".json", ".monster"):
        return ("---\n" if sample.suffix == ".yml" else "\n").join(copies)
    documents = [json.loads(copy) for copy in copies]
    for key in ("monster", "results"):
        if key in documents[0]:
            return json.dumps({key: [document[key][0] for document in documents]})
    return json.dumps(documents)


def report(name: str, path: Path) -> None:
    results = []
    with tempfile.TemporaryDirectory() as home:
        milliseconds = timed(lambda: results.append(horde(home, "monsters", "import", path)))
    outcome = results[0].stdout.partition("\n")[0] or results[0].stderr[:80]
    print(f"| {name} | {outcome} | {milliseconds / 1000:.2f} |", flush=True)


def main(names: Sequence[str] = ()) -> None:
    print("| input | result | seconds |\n|---|---|---|")
    for name in names:
        report(name, Path(name))
    if names:
        return
    with tempfile.TemporaryDirectory() as folder:
        for sample in sorted(SAMPLES.iterdir()):
            path = Path(folder, sample.name)
            path.write_text(bestiary(sample), "utf-8")
            report(sample.name, path)


if __name__ == "__main__":
    main(sys.argv[1:])
