"""Input past a limit is refused by name, within a memory cap that honouring it would break."""

import gzip
import subprocess
import sys

import pytest
from harness import HORDE, environment

CAPPED = "import os, resource, sys; resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2); "
CAPPED += "os.execv(sys.argv[1], sys.argv[1:])"
RUN, MONSTERS, FIGHTS = ["run", "-"], ["monsters", "import", "-"], ["fights", "import", "-"]
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)) + "name: *a39"

CASES = {
    "horde": (RUN, lambda: b"add 99999999999999 moles hp 1", "1,000,000 monsters"),
    "unpooled": (RUN, lambda: b"add 1000000 moles hp 1\nsplit", "500 monsters"),
    "wave": (RUN, lambda: b"rule pool off\nadd 9 moles hp 1\nwave 1000000", "500 monsters"),
    "leaders": (RUN, lambda: b"add 1000000 ghouls leaders", "200 combatants"),
    "dice": (RUN, lambda: b"add 9 moles hp 1\n999999999999d100", "1,000 dice"),
    "attacks": (RUN, lambda: b"add 9 moles hp 1 attack +1 1 x999999999", "100 attacks"),
    "command": (RUN, lambda: b"1 " * 9_000_000, "1,000 characters"),
    "script": (RUN, lambda: b"1\n" * 9_000_000, "100,000 commands"),
    "file": (RUN, lambda: b"\n" * 21_000_000, "20 MB"),
    "bestiary": (MONSTERS, lambda: b"[" + b" " * 21_000_000, "20 MB"),
    "nesting": (MONSTERS, lambda: b"[" * 5_000_000, "nesting"),
    "aliases": (MONSTERS, ALIAS_BOMB.encode, "limit"),
    "events": (RUN, lambda: b"add 9 moles hp 1\n" + b"round 2: note x\n" * 9_000, "50 events"),
    "notes": (RUN, lambda: b"note x\n" * 90_000, "50 notes"),
    "export": (FIGHTS, lambda: gzip.compress(b"\0" * 10_000_000) * 100, "20 MB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
@pytest.mark.parametrize("case", CASES)
def test_it_is_refused_under_a_memory_cap(home, case):
    arguments, data, limit = CASES[case]
    command = [sys.executable, "-c", CAPPED, HORDE, *arguments]
    done = subprocess.run(command, input=data(), capture_output=True, env=environment(home))
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert limit in done.stderr.decode()
