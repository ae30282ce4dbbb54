"""Django's admin over the small shop in `shop/`. Django itself is only imported by the child process."""

import sqlite3
import sys
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path

from bench.apps.base import App, SetupError, State
from bench.apps.process import free_port, serving
from bench.apps.shop import data

# Links are shown by name, as a goal would give them, and many-to-many links as one field of their owner.
_QUERIES = {
    "supplier": "SELECT * FROM shop_supplier",
    "category": "SELECT * FROM shop_category",
    "customer": "SELECT * FROM shop_customer",
    "product": """
        SELECT *, (SELECT name FROM shop_category WHERE id = category_id) AS category,
                  (SELECT name FROM shop_supplier WHERE id = supplier_id) AS supplier
        FROM shop_product""",
    "order": """
        SELECT *, (SELECT name FROM shop_customer WHERE id = customer_id) AS customer,
                  (SELECT name FROM shop_product WHERE id = product_id) AS product
        FROM shop_order""",
    "user": """
        SELECT *, (SELECT group_concat(name) FROM (
                      SELECT name FROM auth_group g JOIN auth_user_groups ON g.id = group_id
                      WHERE user_id = u.id ORDER BY name)) AS groups,
                  (SELECT group_concat(permission_id) FROM auth_user_user_permissions
                   WHERE user_id = u.id) AS permissions
        FROM auth_user u""",
    "group": """
        SELECT *, (SELECT group_concat(permission_id) FROM auth_group_permissions WHERE group_id = g.id) AS permissions
        FROM auth_group g""",
}
_BOOKKEEPING = {"id", "last_login"}


class DjangoAdmin(App):
    home = "/admin/"
    hint = f"sign in as morgan, {data.USERS['morgan'][0]}"

    def snapshot(self) -> State:
        state: State = {}
        with closing(sqlite3.connect(self.folder / "live.sqlite3")) as database:
            for table, query in _QUERIES.items():
                rows = database.execute(query)
                columns = [column[0] for column in rows.description]
                for row in rows:
                    state[table, str(row[columns.index("id")])] = {
                        column: "" if value is None else str(value)
                        for column, value in zip(columns, row, strict=True)
                        if column not in _BOOKKEEPING and not column.endswith("_id")
                    }
        return state

    def _start(self, stack: ExitStack) -> str:
        if find_spec("django") is None:
            raise SetupError("Django is missing: run the benchmark with `uv run python -m bench`.")
        port = free_port()
        env = {
            "BENCH_FOLDER": str(self.folder),
            "DJANGO_SETTINGS_MODULE": "bench.apps.shop.settings",
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        command = [sys.executable, "-m", "bench.apps.shop.serve", str(port)]
        origin = stack.enter_context(serving(command, port, env, self.folder / "server.log"))
        self._copy("live", "seed")
        return origin

    def _restore(self) -> None:
        self._copy("seed", "live")

    def _copy(self, source: str, target: str) -> None:
        # SQLite's backup takes the locks that a file copy under a running server would not.
        with (
            closing(sqlite3.connect(self.folder / f"{source}.sqlite3")) as old,
            closing(sqlite3.connect(self.folder / f"{target}.sqlite3")) as new,
        ):
            old.backup(new)
