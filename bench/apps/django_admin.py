"""Django's admin over the small shop in `shop/`. Django itself is only imported by the child process."""

import sys
from importlib.util import find_spec

from bench.apps.base import SetupError
from bench.apps.shop import data
from bench.apps.sqlite_app import DjangoApp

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


class DjangoAdmin(DjangoApp):
    home = "/admin/"
    hint = f"sign in as morgan, {data.USERS['morgan'][0]}"
    package = "bench.apps.shop"
    queries = _QUERIES

    def _python(self) -> str:
        if find_spec("django") is None:
            raise SetupError("Django is missing: run the benchmark with `uv run python -m bench`.")
        return sys.executable
