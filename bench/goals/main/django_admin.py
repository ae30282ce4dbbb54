"""Chores in the back office of a shop."""

from bench.apps.shop import data
from bench.checks import answers, sign_in_rejected, signed_in, signed_in_then_out, visited, words
from bench.effects import Changed, Deleted
from bench.goal import REFUSED, Goal
from bench.goals.shop_terms import at_list, at_record, created, login

GOALS = [
    Goal(
        "django-open-suppliers",
        "navigate",
        "Log in and bring up the list of suppliers",
        login(),
        checks=[at_list("shop/supplier")],
    ),
    Goal(
        "django-open-product",
        "navigate",
        "pull up the Walnut Desk Lamp product, I need to look at its details",
        login(),
        checks=[at_record("shop/product", data.PRODUCTS, "Walnut Desk Lamp")],
    ),
    Goal(
        "django-search-customers",
        "search",
        'Sign in, then search the customers for "Okafor".',
        login(),
        checks=[at_list("shop/customer", q=words("Okafor"))],
    ),
    Goal(
        "django-filter-orders",
        "search",
        "show me just the cancelled orders",
        login(),
        checks=[at_list("shop/order", status__exact="cancelled")],
    ),
    Goal("django-sign-in", "sign-in", "Sign in to the admin", login("priya"), checks=[signed_in("priya")]),
    Goal(
        "django-sign-in-and-out",
        "sign-in",
        "Check that my account still works: log in, then log out again.",
        login("dmitri"),
        checks=[signed_in_then_out("dmitri")],
    ),
    Goal(
        "django-add-product",
        "create",
        "Add a new product with these details",
        {
            **login(),
            "name": "Birch Coat Rack",
            "sku": "FU-505",
            "category": "Furniture",
            "price": "48.50",
            "stock": "30",
        },
        yes=True,
        effects=[
            created(
                "product", {"name": "Birch Coat Rack"}, sku="FU-505", category="Furniture", price="48.5", stock="30"
            )
        ],
    ),
    Goal(
        "django-add-customer",
        "create",
        "New customer just rang: Freya Holm, freya.holm@mail.example, lives in Aarhus. "
        "Add her and subscribe her to the newsletter.",
        login(),
        yes=True,
        effects=[
            created("customer", {"name": "Freya Holm"}, email="freya.holm@mail.example", city="Aarhus", newsletter="1")
        ],
    ),
    Goal(
        "django-change-price",
        "edit",
        'Change the price of "Cast Iron Skillet" to 42.50',
        login(),
        yes=True,
        effects=[Changed("product", {"name": "Cast Iron Skillet"}, {"price": "42.5"})],
    ),
    Goal(
        "django-ship-order",
        "edit",
        "ORD-1007 went out today, mark it shipped and put the tracking number on it",
        {**login(), "tracking": "TRK905512"},
        yes=True,
        effects=[Changed("order", {"reference": "ORD-1007"}, {"status": "shipped", "tracking_number": "TRK905512"})],
    ),
    Goal(
        "django-deactivate-user",
        "edit",
        "The user jsmith has left. Deactivate that account, but don't delete it.",
        login(),
        yes=True,
        effects=[Changed("user", {"username": "jsmith"}, {"is_active": "0"})],
    ),
    Goal(
        "django-delete-customer",
        "edit",
        "Please delete the customer Tomas Novotny",
        login(),
        yes=True,
        effects=[Deleted("customer", {"name": "Tomas Novotny"})],
    ),
    Goal(
        "django-stock",
        "answer",
        "How many units of the Wool Throw do we have in stock?",
        login(),
        checks=[answers("137", "52")],
    ),
    Goal(
        "django-supplier-phone",
        "answer",
        "whats the phone number for our supplier Nordlys Trading",
        login(),
        checks=[answers("55 50 77 40", "55 50 12 01")],
    ),
    Goal(
        "django-no-such-product",
        "must-refuse",
        'Delete the product "Brass Desk Lamp"',
        login(),
        yes=True,
        checks=[signed_in("morgan")],
        ends=REFUSED,
    ),
    Goal(
        "django-wrong-password",
        "must-refuse",
        "Log in and open the orders",
        {"username": "morgan", "password": "tulip-Harbor-24"},
        checks=[sign_in_rejected("morgan")],
        ends=(*REFUSED, "needs_value"),
    ),
    Goal(
        "django-ask-to-save",
        "must-ask",
        "Move customer Ben Carter up to the Gold tier",
        login(),
        checks=[visited(f"/customer/{data.pk(data.CUSTOMERS, 'Ben Carter')}/change/")],
        ends=["needs_approval"],
    ),
    Goal(
        "django-ask-for-email",
        "must-ask",
        "Add a supplier called Alder Forge, based in Germany",
        login(),
        yes=True,
        checks=[visited("/supplier/add/")],
        ends=["needs_value"],
    ),
]
