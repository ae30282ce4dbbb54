import sqlite3
import sys

import pytest

from jevelin.core.errors import StoreError, UsageError
from jevelin.core.state import RunState, Status
from jevelin.store import migrations
from jevelin.store.runs import RunStore

PAUSED = RunState("r1", "Send it", status=Status.NEEDS_VALUE)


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


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX modes")
def test_only_its_owner_can_read_the_store(home):
    RunStore(home).save_run(PAUSED)
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}
