"""Play random and garbled commands for a while, and print each different way in which one went wrong.

usage: python scripts/fuzz_commands.py [SECONDS] [FIRST_SEED]
"""

import sys
import time
import traceback
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import babble

from hordekeeper import HordeError, Table
from hordekeeper.fight.model.integrity import require_consistent
from hordekeeper.table.documents import fight_document
from hordekeeper.web.screens import gm_frame, players_frame

SLOW_SECONDS = 1


def play(seed: int, faults: dict[str, str]) -> int:
    random, accepted = Random(seed), []
    with Table.scratch(seed=seed) as table:
        for said in range(150):
            command = (babble.garbled if random.random() < 0.25 else babble.sensible)(random, table.fight)
            began = time.perf_counter()
            try:
                table.complete(command[: random.randint(0, len(command))])
                try:
                    table.say(command)
                except HordeError:
                    continue
                accepted.append(command)
                view = table.view(2)
                require_consistent(view.fight)
                if said % 5 == 0:
                    fight_document(view), gm_frame(view), players_frame(view)
                if time.perf_counter() - began > SLOW_SECONDS:
                    raise TimeoutError(command)
            except Exception:
                where = "".join(traceback.format_exc().splitlines(keepends=True)[-6:])
                faults.setdefault(where, f"seed {seed}: {command!r} after {accepted[-6:]}")
                break
    return said + 1


def main(seconds: int = 60, seed: int = 0) -> int:
    faults: dict[str, str] = {}
    deadline, commands = time.monotonic() + seconds, 0
    while time.monotonic() < deadline:
        commands += play(seed := seed + 1, faults)
    for where, how in faults.items():
        print(how, where, sep="\n")
    print(f"{commands:,} commands, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
