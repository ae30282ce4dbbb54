"""django-oscar's storefront and dashboard, over the shop in `bookshop/`."""

import shutil
from contextlib import ExitStack

from bench.apps.bookshop import data
from bench.apps.registries import python_with
from bench.apps.sqlite_app import DjangoApp

_TITLE = "(SELECT title FROM catalogue_product WHERE id = product_id)"
_OWNER = "coalesce((SELECT username FROM auth_user WHERE id = {}), 'guest')"
# An empty basket or wish list, and stock set aside for an order, are Oscar's own bookkeeping.
_QUERIES = {
    "basket": f"""
        SELECT l.id, {_TITLE} AS product, quantity, nullif(status, 'Open') AS status
        FROM basket_line l JOIN basket_basket b ON b.id = basket_id WHERE status IN ('Open', 'Saved')""",
    "basket voucher": """
        SELECT l.id, code FROM basket_basket_vouchers l JOIN voucher_voucher v ON v.id = voucher_id
        JOIN basket_basket b ON b.id = basket_id WHERE status = 'Open'""",
    "order": f"""
        SELECT o.id, number, status, {_OWNER.format("user_id")} AS customer, guest_email,
               printf('%.2f', total_incl_tax) AS total,
               (SELECT group_concat(quantity || ' x ' || title, ', ')
                FROM (SELECT * FROM order_line WHERE order_id = o.id ORDER BY title)) AS lines,
               first_name || ' ' || last_name AS recipient, line1, line2, line3, line4, state, postcode,
               country_id AS country, phone_number, notes
        FROM order_order o LEFT JOIN order_shippingaddress a ON a.id = shipping_address_id""",
    "order note": """
        SELECT id, (SELECT number FROM order_order WHERE id = order_id) AS number, message
        FROM order_ordernote WHERE note_type != 'System'""",
    "product": """
        SELECT p.id, title, upc, description, is_public, is_discountable, partner_sku AS sku,
               printf('%.2f', price) AS price, num_in_stock AS stock, low_stock_threshold,
               (SELECT group_concat(category_id) FROM catalogue_productcategory WHERE product_id = p.id) AS categories
        FROM catalogue_product p LEFT JOIN partner_stockrecord ON product_id = p.id""",
    "category": "SELECT id, name, description, is_public, nullif(depth, 1) AS depth FROM catalogue_category",
    "review": f"SELECT id, {_TITLE} AS product, title, score, body, name, email FROM reviews_productreview",
    "wish": f"SELECT id, {_TITLE} AS product, quantity FROM wishlists_line",
    "alert": f"SELECT id, {_TITLE} AS product, status FROM customer_productalert",
    "user": """
        SELECT id, email, password, first_name, last_name, nullif(is_active, 1) AS active, nullif(is_staff, 0) AS staff
        FROM auth_user""",
    "address": f"""
        SELECT id, {_OWNER.format("user_id")} AS owner, first_name, last_name, line1, line2, line3, line4, state,
               postcode, country_id AS country, phone_number
        FROM address_useraddress""",
    "voucher": "SELECT id, name, code, usage, end_datetime FROM voucher_voucher",
    "offer": "SELECT id, name, status FROM offer_conditionaloffer",
    "range": "SELECT id, name FROM offer_range",
    "partner": "SELECT id, name FROM partner_partner",
    "product type": "SELECT id, name FROM catalogue_productclass",
    "page": "SELECT id, title, content FROM django_flatpage",
}


class Oscar(DjangoApp):
    home = "/catalogue/"
    hint = f"sign in as {data.email(data.STAFF)}, {data.USERS[data.STAFF][0]}"
    package = "bench.apps.bookshop"
    queries = _QUERIES

    def _python(self) -> str:
        return python_with("oscar", "django-oscar[sorl-thumbnail]==4.2.1", "django~=5.2.0", "pycountry", "whoosh")

    def _start(self, stack: ExitStack) -> str:
        origin = super()._start(stack)
        shutil.copytree(self.folder / "index", self.folder / "seed-index")
        return origin

    def _restore(self) -> None:
        super()._restore()
        shutil.rmtree(self.folder / "index")  # the catalogue is listed from the search index, which follows edits
        shutil.copytree(self.folder / "seed-index", self.folder / "index")
