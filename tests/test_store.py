import contextlib
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from jevelin import Flows
from jevelin.core.errors import StoreError, UsageError
from jevelin.core.runs.state import RunState, Status
from jevelin.store import migrations
from jevelin.store.conversations import ConversationStore
from jevelin.store.runs import RunStore

PAUSED = RunState("r1", "Send it", status=Status.NEEDS_VALUE)


@pytest.fixture
def sample(home):
    home.mkdir()
    with contextlib.closing(sqlite3.connect(home / "jevelin.db", isolation_level=None)) as database:
        database.executescript(Path(__file__).with_name("store-version-1.sql").read_text(encoding="utf-8"))
        yield database


def assert_holds(read, stored):
    """A later version may add to a record, and may lose nothing of it."""
    if isinstance(stored, dict):
        for name, part in stored.items():
            assert_holds(read[name], part)
    elif isinstance(stored, list):
        for pair in zip(read, stored, strict=True):
            assert_holds(*pair)
    else:
        assert read == stored


def test_a_database_of_version_1_opens_whole(home, sample):
    def stored(query, *arguments):
        return [json.loads(text) for (text,) in sample.execute(query, arguments)]

    def assert_read(read, written):
        assert_holds(json.loads(msgspec.json.encode(read)), written)

    written = {
        run_id: [
            *stored("SELECT ending FROM runs WHERE id = ?", run_id),
            stored("SELECT state FROM runs WHERE id = ?", run_id)[0]
            | {"steps": stored("SELECT step FROM journal WHERE run_id = ? ORDER BY number", run_id)},
        ]
        for run_id in ("done", "paused")
    }
    turns, store = stored("SELECT turn FROM turns"), ConversationStore(home)
    assert [(run.run_id, run.status, run.steps) for run in store.latest(9)] == [
        ("paused", "needs_approval", 1),
        ("done", "done", 2),
    ]
    for run_id, records in written.items():
        assert_read(store.recorded(run_id)[1:], records)
    assert store.paused("paused").approval.commitment.values == {"Name": "Zoë Ada"}
    assert_read(store.turns("conversation-1"), turns)
    assert [found.title for found in store.search("relatorio zoe", False, 9)] == ["Relatório"]
    assert store.preferences() == {"language": "pt-BR"}
    assert Flows().save("report", "done").parameters == {"name": "Zoë Ada"}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE runs SET state = '{'",
        "UPDATE runs SET state = CAST(x'7bff' AS TEXT)",
        "UPDATE runs SET status = 'dune'",
        "UPDATE runs SET started_at = 7",
        "UPDATE journal SET step = '[]'",
        "DROP TABLE journal",
    ],
)
def test_a_damaged_record_is_named(home, sample, damage):
    sample.execute(damage)
    with pytest.raises(StoreError, match="is damaged"):
        RunStore(home).paused("paused")


def test_processes_that_start_on_one_new_home_lose_nothing(home):
    program = """if True:
        import pathlib, sys
        from jevelin.store.runs import RunState, RunStore
        print(flush=True), input()
        for number in range(20):
            RunStore(pathlib.Path(sys.argv[1])).save_run(RunState(f"{sys.argv[2]}{number}", "Send it"))"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", program, home, name], **pipes) for name in "abc"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert [process.communicate() and process.returncode for process in processes] == [0] * 3
    assert [run.status for run in RunStore(home).latest(99)] == ["stuck"] * 60


def test_only_the_latest_claimant_can_take_a_step(home, monkeypatch):
    """Even where a live process is taken for dead, as from another container."""
    monkeypatch.setattr("jevelin.store.runs.has_ended", lambda owner: True)
    RunStore(home).save_run(PAUSED)
    stores = []
    for owner in ("1@first", "2@second"):
        monkeypatch.setattr("jevelin.store.runs.this_process", lambda owner=owner: owner)
        stores.append(store := RunStore(home))
        store.claim(store.paused("r1").id)
    with pytest.raises(StoreError, match="taken over"):
        stores[0].save_run(PAUSED)
    stores[1].save_run(PAUSED)


def test_a_new_migration_keeps_what_was_stored(home, monkeypatch):
    RunStore(home).save_run(PAUSED)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ["CREATE TABLE later (id TEXT)"]])
    assert RunStore(home).paused("r1") == PAUSED
    assert sqlite3.connect(home / "jevelin.db").execute("SELECT * FROM later").fetchall() == []
    monkeypatch.undo()
    with pytest.raises(StoreError, match="newer"):
        RunStore(home)


def test_a_run_that_moved_on_since_it_was_read_cannot_be_claimed(home):
    slow, quick = RunStore(home), RunStore(home)
    quick.save_run(PAUSED)
    slow.paused("r1")
    quick.save_run(RunState("r1", "Send it", status=Status.NEEDS_VALUE, extract="paused again, further on"))
    with pytest.raises(UsageError, match="elsewhere"):
        slow.claim("r1")


@pytest.mark.unix
def test_only_its_owner_can_read_the_store(home):
    RunStore(home).save_run(PAUSED)
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}
