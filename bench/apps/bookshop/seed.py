"""Fill the shop from `data`."""

import shutil
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.utils import timezone
from oscar.core.loading import get_class  # type: ignore[import-not-found]
from oscar.core.prices import Price  # type: ignore[import-not-found]

from bench.apps.bookshop import data


def seed() -> None:
    settings.MEDIA_ROOT.mkdir()
    shutil.copy(str(finders.find("oscar/img/image_not_found.jpg")), settings.MEDIA_ROOT)
    call_command("oscar_populate_countries", verbosity=0)
    products = _catalogue()
    users = {login: _user(login) for login in data.USERS}
    for number, (login, title, quantity, status) in data.ORDERS.items():
        _order(number, users[login], products[title], quantity, status)
    _voucher()
    call_command("rebuild_index", interactive=False, verbosity=0)


def _create(model: str, **fields: object) -> Any:
    return apps.get_model(model).objects.create(**fields)


def _catalogue() -> dict[str, Any]:
    from_breadcrumbs = get_class("catalogue.categories", "create_from_breadcrumbs")
    categories = {name: from_breadcrumbs(name) for name in data.CATEGORIES}
    kind = _create("catalogue.ProductClass", name="Goods")
    partner = _create("partner.Partner", name="Quayside Warehouse")
    products = {}
    for number, (title, category, price, stock) in enumerate(data.PRODUCTS, 1):
        product = products[title] = _create(
            "catalogue.Product", title=title, product_class=kind, upc=f"978000{number * 37:04}"
        )
        _create("catalogue.ProductCategory", product=product, category=categories[category])
        _create(
            "partner.StockRecord",
            product=product,
            partner=partner,
            partner_sku=f"QB-{number:03}",
            price=Decimal(price),
            num_in_stock=stock,
        )
    return products


def _user(login: str) -> User:
    password, first, last = data.USERS[login]
    staff = login == data.STAFF
    user = User.objects.create_user(
        login, data.email(login), password, first_name=first, last_name=last, is_staff=staff, is_superuser=staff
    )
    _create("address.UserAddress", user=user, **_address(user))
    return user


def _address(user: User) -> dict[str, str]:
    return {"first_name": user.first_name, "last_name": user.last_name, "country_id": "GB", **data.ADDRESS}


def _order(number: str, user: User, product: Any, quantity: int, status: str) -> None:
    basket = _create("basket.Basket", owner=user)
    basket.strategy = get_class("partner.strategy", "Default")()
    basket.add_product(product, quantity)
    shipping = get_class("shipping.methods", "Free")()
    get_class("order.utils", "OrderCreator")().place_order(
        basket,
        Price(basket.currency, basket.total_excl_tax, basket.total_incl_tax),
        shipping,
        shipping.calculate(basket),
        user=user,
        shipping_address=_create("order.ShippingAddress", **_address(user)),
        order_number=number,
        status=status,
    )
    basket.submit()


def _voucher() -> None:
    everything = _create("offer.Range", name="Everything", includes_all_products=True)
    offer = _create(
        "offer.ConditionalOffer",
        name="Spring sale",
        offer_type="Voucher",
        condition=_create("offer.Condition", range=everything, type="Count", value=1),
        benefit=_create("offer.Benefit", range=everything, type="Percentage", value=10),
    )
    now, month = timezone.now(), timedelta(days=30)
    voucher = _create(
        "voucher.Voucher", name="Spring sale", code=data.VOUCHER, start_datetime=now - month, end_datetime=now + month
    )
    voucher.offers.add(offer)
