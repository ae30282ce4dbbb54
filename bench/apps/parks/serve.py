"""Seed the database, then serve it on the port given. Datasette only writes through the named queries here."""

import os
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import uvicorn  # type: ignore[import-not-found, unused-ignore]
from datasette.app import Datasette  # type: ignore[import-not-found]

from bench.apps.base import Request
from bench.apps.process import HOST

FOLDER = Path(os.environ["BENCH_FOLDER"])
_WRITES = {
    "report_fault": ("Report a fault", "INSERT INTO faults (location, problem) VALUES (:location, :problem)"),
    "close_fault": ("Close a fault", "UPDATE faults SET status = 'closed' WHERE id = :fault_id"),
    "add_volunteer": ("Add a volunteer", "INSERT INTO volunteers (name, email) VALUES (:name, :email)"),
}


def main(port: int) -> None:
    path = FOLDER / "city.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(Path(__file__).with_name("seed.sql").read_text())
    queries = {name: {"title": title, "sql": sql, "write": True} for name, (title, sql) in _WRITES.items()}
    metadata = {"title": "Eastport parks data", "databases": {"city": {"queries": queries}}}
    site = Datasette([str(path)], metadata=metadata).app()

    async def logged(scope: dict[str, Any], receive: object, send: Callable[[Any], Awaitable[None]]) -> None:
        async def log_and_send(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                url = f"{scope['path']}?{scope['query_string'].decode()}".removesuffix("?")
                Request(scope["method"], url, message["status"]).append_to(FOLDER / "requests.jsonl")
            await send(message)

        await site(scope, receive, log_and_send)

    uvicorn.run(logged, host=HOST, port=port, log_level="warning")


if __name__ == "__main__":
    main(int(sys.argv[1]))
