"""No acknowledged command is lost or doubled, and the store still opens."""

import os
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from pathlib import Path
from random import Random

import pytest
from harness import Server, environment, horde

from hordekeeper import Table
from hordekeeper.errors import StoreError
from hordekeeper.store import schema
from hordekeeper.store.database import FILE_NAME

ONE_EACH = "add 1000000 gnats hp 1"
FORMAT_1 = Path(__file__).parent / "released" / "1.0.0-whole" / FILE_NAME
WRITER = """
from hordekeeper import Table
table = Table.open()
for _ in range(100_000):
    table.say("1")
    print(flush=True)
"""
LIMITED = """
import resource, sys
sys.dont_write_bytecode = True  # or Python would cache its modules cut short
from hordekeeper.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)),) * 2)
main()
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="sets up the fault with POSIX limits or permissions")


def slain():
    with Table.open() as table:
        assert table.view().saved.commands == table.fight.hordes[0].slain + 1
        return table.fight.hordes[0].slain


@pytest.fixture
def store(home):
    with Table.open() as table:
        table.say(ONE_EACH)
    return home / FILE_NAME


def test_killing_the_process_mid_write_many_times_over(store):
    random = Random(1)
    for _ in range(20):
        before = slain()
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            time.sleep(random.random() / 30)
            writer.kill()
            acknowledged = 1 + writer.stdout.read().count(b"\n")
        # The last one may be on disk without having been acknowledged.
        assert slain() - before in (acknowledged, acknowledged + 1)
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_the_browser_the_prompt_and_single_steps_writing_at_once(home, store):
    with Server(home) as server, ThreadPoolExecutor(3) as pool:
        browser = pool.submit(server.say, *["1"] * 80)
        prompt = pool.submit(horde, home, "play", stdin="1\n" * 300)
        steps = pool.submit(lambda: [horde(home, "do", "1").returncode for _ in range(6)])
        assert (bool(browser.result()), prompt.result().returncode, steps.result()) == (True, 0, [0] * 6)
    assert slain() == 386


def test_several_first_commands_at_once_share_one_new_store(home):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda name: horde(home, "do", "pc", name).returncode, ["Ana", "Bo", "Cy", "Di"])) == {0}
    with Table.open() as table:
        assert (len(table.fights()), len(table.fight.characters)) == (1, 4)


def with_room_for(size, home, *arguments, stdin=""):
    """Run `horde` where no file can grow past `size` bytes."""
    command = [sys.executable, "-c", LIMITED, str(size), *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=environment(home))


@posix_only
@pytest.mark.parametrize("command", [["fights", "export"], ["backup"]], ids=" ".join)
def test_a_full_disk_leaves_no_partial_file_to_block_the_retry(home, store, tmp_path, command):
    folder = tmp_path / "out"
    folder.mkdir()
    done = with_room_for(100, home, *command, folder / "file")
    assert (done.returncode, "Traceback" in done.stderr, list(folder.iterdir())) == (1, False, [])
    assert [horde(home, *command, folder / "file").returncode for _ in range(2)] == [0, 1]


@posix_only
@pytest.mark.parametrize("spare", [-1, 0], ids=["for the copy", "for the new tables"])
def test_a_migration_without_room_leaves_the_old_store_as_it_was(home, spare):
    home.mkdir()
    old = (home / FILE_NAME).write_bytes(FORMAT_1.read_bytes())
    assert "Nothing was saved" in with_room_for(old + spare, home, "show").stderr
    assert {path.read_bytes() for path in home.iterdir()} == {FORMAT_1.read_bytes()}
    assert "Zoë" in horde(home, "show").stdout


@posix_only
def test_a_restore_without_room_adds_nothing(home, store):
    assert "Nothing was saved" in with_room_for(store.stat().st_size, home, "restore", FORMAT_1).stderr
    with Table.open() as table:
        assert (len(table.fights()), list(table.monsters)) == (1, [])


def test_killing_the_process_mid_migration(home):
    home.mkdir()
    script = "from hordekeeper import Table; print(flush=True); Table.open()"
    for delay in (0.02, 0.05, 0.1, 0.15):
        (home / FILE_NAME).write_bytes(FORMAT_1.read_bytes())
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as opener:
            opener.stdout.readline()
            time.sleep(delay)
            opener.kill()
        with Table.open() as table:
            assert (len(table.fights()), len(table.parties())) == (5, 2)


@posix_only
def test_a_full_disk_refuses_clearly_and_keeps_what_was_acknowledged(home, store):
    done = with_room_for(store.stat().st_size, home, "play", stdin="1\n" * 60)
    assert ("Nothing was saved" in done.stderr, "Traceback" in done.stderr) == (True, False)
    assert slain() == done.stdout.count("1 gnat falls") < 60
    assert horde(home, "do", "1").returncode == 0


@posix_only
def test_a_read_only_folder_shows_the_fight_and_refuses_to_change_it(home, store):
    # Root ignores permissions, so it gives up its rights once it has imported all that it needs.
    script = f"""
import os
from hordekeeper import HordeError, Table
Table.scratch().run("{ONE_EACH}\\n1")
if os.geteuid() == 0:
    os.chroot(os.environ["HORDE_HOME"]), os.setuid(65534)
    os.environ["HORDE_HOME"] = "/"
table = Table.open()
try:
    table.say("1")
except HordeError as error:
    print(table.fight.hordes[0].count, error)
"""
    home.chmod(0o555)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    home.chmod(0o700)
    assert done.stdout.startswith("1000000 Nothing was saved"), done.stderr


def _sql(statement):
    def spoil(store):
        with closing(sqlite3.connect(store)) as database, database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda store: store.write_bytes(b"notes about my campaign" * 99), "damaged"),
        (lambda store: store.write_bytes(store.read_bytes()[:6000]), "damaged"),
        (lambda store: store.write_bytes(store.read_bytes()[:4096] + b"\xff" * 99_000), "damaged"),
        (_sql("UPDATE steps SET state = x'7b7b'"), "damaged"),
        (_sql("UPDATE steps SET state = x'7b2265646974696f6e223a22ff227d'"), "damaged"),
        (_sql("DELETE FROM blocks"), "damaged"),
        (_sql("DROP TABLE steps"), "damaged"),
        (_sql("PRAGMA application_id = 7"), "not Hordekeeper's"),
        (_sql("PRAGMA user_version = 99"), "newer Hordekeeper"),
    ],
)
def test_a_damaged_or_newer_store_is_left_untouched(home, store, spoil, message):
    spoil(store)
    before = store.read_bytes()
    with pytest.raises(StoreError, match=message), Table.open() as table:
        table.say("1")
    assert (store.read_bytes(), list(home.iterdir())) == (before, [store])


@pytest.mark.parametrize("works", [True, False])
def test_the_store_is_backed_up_before_a_migration(store, works):
    version = len(schema.MIGRATIONS)

    def migration(connection):
        connection.execute("UPDATE fights SET name = 'Migrated'")
        connection.execute("SELECT 1" if works else "SELECT nonsense")

    schema.MIGRATIONS.append(migration)
    try:
        with nullcontext() if works else pytest.raises(StoreError):
            Table.open().close()
    finally:
        schema.MIGRATIONS.pop()
    for path, name in ((store, "Migrated" if works else None), (store.with_suffix(f".v{version}.backup"), None)):
        with closing(sqlite3.connect(path)) as database:
            assert database.execute("SELECT name FROM fights").fetchall() == [(name,)]
