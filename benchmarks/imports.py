"""Time the import of a big bestiary in each format, and see that time and memory grow in proportion.

Each file repeats the tests' mire gnasher (two traits, a multiattack, three attacks and a breath) under
new names. Run it with the project's Python: `python benchmarks/imports.py`.
"""

import json
import tempfile
import time
import tracemalloc
from pathlib import Path

from fights import timed
from harness import horde

from hordekeeper.bestiary.importers import read_file

SAMPLES = Path(__file__).parent.parent / "tests" / "bestiary" / "gnasher"
FEW, MANY = 300, 3_000


def bestiary(sample: Path, count: int) -> bytes:
    text = sample.read_text("utf-8")
    copies = [
        text.replace("Mire G", f"Mire {number} G").replace("MIRE G", f"MIRE {number} G") for number in range(count)
    ]
    if sample.suffix not in (".json", ".monster"):
        return ("---\n" if sample.suffix == ".yml" else "\n").join(copies).encode()
    documents = [json.loads(copy) for copy in copies]
    for key in ("monster", "results"):
        if key in documents[0]:
            return json.dumps({key: [document[key][0] for document in documents]}).encode()
    return json.dumps(documents).encode()


def seconds_to_read(data: bytes, count: int) -> float:
    start = time.process_time()
    reading = read_file(data)
    seconds = time.process_time() - start
    if len(reading.monsters) != count or reading.failures:
        raise SystemExit(f"Read {len(reading.monsters)} of {count} monsters. {reading.failures[:1]}")
    return seconds


def megabytes_to_read(data: bytes) -> float:
    tracemalloc.start()
    read_file(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def seconds_to_import(data: bytes) -> float:
    """The whole command, from start-up to the monsters being stored."""
    with tempfile.TemporaryDirectory() as home:
        return timed(lambda: horde(home, "monsters", "import", "-", stdin=data).check_returncode()) / 1000


def main() -> None:
    read_file(bestiary(SAMPLES / "5etools.json", 1))  # so that no row pays for loading libraries
    print(f"| format | file MB | read {FEW} s | read {MANY:,} s | {FEW} MB | {MANY:,} MB | command s |")
    print("|---" * 7 + "|")
    for sample in sorted(SAMPLES.iterdir()):
        few, many = bestiary(sample, FEW), bestiary(sample, MANY)
        figures = (
            len(many) / 1e6,
            seconds_to_read(few, FEW),
            seconds_to_read(many, MANY),
            megabytes_to_read(few),
            megabytes_to_read(many),
            seconds_to_import(many),
        )
        print(f"| {sample.name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    main()
