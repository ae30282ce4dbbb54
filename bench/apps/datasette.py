"""Datasette over the data in `parks/`. A sealed app: measure on it, never debug on it."""

from bench.apps.registries import python_with
from bench.apps.sqlite_app import SqliteApp

_QUERIES = {"fault": "SELECT * FROM faults", "volunteer": "SELECT * FROM volunteers"}  # the rest is read-only


class Datasette(SqliteApp):
    server = "bench.apps.parks.serve"
    database = "city.db"
    queries = _QUERIES

    def _python(self) -> str:
        return python_with("datasette", "datasette==0.65.7")
