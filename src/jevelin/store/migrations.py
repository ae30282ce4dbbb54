"""The schema, as numbered migrations. Append new ones; never edit one that has been released."""

import sqlite3

from jevelin.core.errors import StoreError

MIGRATIONS = [
    [
        # `state`, `ending`, `step` and `turn` are JSON, in the shapes of `RunState`, `Ending`, `Step` and `Turn`.
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY,
            started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
            status TEXT NOT NULL,
            owner TEXT NOT NULL,
            elapsed_ms REAL NOT NULL DEFAULT 0,
            goal TEXT NOT NULL,
            ending TEXT NOT NULL DEFAULT '{}',
            state TEXT NOT NULL
        )""",
        "CREATE INDEX runs_by_status ON runs (status, started_at)",
        "CREATE INDEX runs_by_time ON runs (started_at)",
        """CREATE TABLE journal (
            run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
            number INTEGER NOT NULL,
            outcome TEXT NOT NULL,
            step TEXT NOT NULL,
            PRIMARY KEY (run_id, number)
        )""",
        # `words` is what a search of the chat's history looks through.
        """CREATE TABLE conversations (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            url TEXT NOT NULL,
            archived INTEGER NOT NULL,
            updated_at REAL NOT NULL,
            words TEXT NOT NULL DEFAULT ''
        )""",
        "CREATE INDEX conversations_by_time ON conversations (updated_at)",
        """CREATE TABLE turns (
            conversation_id TEXT NOT NULL REFERENCES conversations (id),
            number INTEGER NOT NULL,
            words TEXT NOT NULL,
            turn TEXT NOT NULL,
            PRIMARY KEY (conversation_id, number)
        )""",
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ],
]


def migrate(database: sqlite3.Connection) -> None:
    if _version(database) == len(MIGRATIONS):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = _version(database)
        if version > len(MIGRATIONS):
            raise StoreError(
                "The database was written by a newer jevelin.", "Upgrade, or set JEVELIN_HOME to another folder."
            )
        for statements in MIGRATIONS[version:]:
            for statement in statements:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
