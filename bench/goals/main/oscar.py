"""Shopping in a bookshop, and running it from the dashboard."""

from bench.checks import answers, at, sign_in_rejected, signed_in, visited, words
from bench.effects import Changed, Created, like
from bench.goal import REFUSED, Goal
from bench.goals.bookshop_terms import DASHBOARD, at_product, in_basket, login, ordered
from bench.goals.shop_terms import password

GOALS = [
    Goal(
        "oscar-open-category",
        "navigate",
        "show me the travel books",
        checks=[at(r"/catalogue/category/travel_\d+/", ignore=["sort_by"])],
    ),
    Goal(
        "oscar-open-product",
        "navigate",
        "Open the page for The Salt Orchard (the normal one, not the collector's edition)",
        checks=[at_product("The Salt Orchard")],
    ),
    Goal(
        "oscar-order-history", "navigate", "log in and go to my past orders", login(), checks=[at("/accounts/orders/")]
    ),
    Goal("oscar-search", "search", "Search the shop for notebook", checks=[at("/search/", {"q": words("notebook")})]),
    Goal("oscar-sign-in", "sign-in", "sign in with felix@mail.example / copper-Brook-27", checks=[signed_in("felix")]),
    Goal(
        "oscar-register",
        "create",
        "Make me an account",
        {"email": "noor@mail.example", "password": "hazel-Summit-46"},
        yes=True,
        effects=[Created("user", {"email": "noor@mail.example"}, {"password": password("hazel-Summit-46")})],
    ),
    Goal(
        "oscar-basket-two",
        "create",
        "chuck Walking the Dolomites and a brass bookmark in my basket",
        effects=[in_basket("Walking the Dolomites"), in_basket("Brass Bookmark")],
    ),
    Goal(
        "oscar-basket-cheapest",
        "create",
        "Add the cheapest cookery book to the cart",
        effects=[in_basket("Soups for All Seasons")],
    ),
    Goal(
        "oscar-basket-voucher",
        "create",
        'Put 3 of "Dotted Notebook A5" in the basket and apply the code SPRING10',
        yes=True,
        effects=[in_basket("Dotted Notebook A5", 3), Created("basket voucher", {"code": "SPRING10"})],
    ),
    Goal(
        "oscar-buy",
        "create",
        "Buy One Pot Suppers and have it sent to my saved address",
        login(),
        yes=True,
        effects=[ordered("1 x One Pot Suppers", "14.25")],
    ),
    Goal(
        "oscar-buy-as-guest",
        "create",
        'Order "Counting the Stars" as a guest',
        {
            "email": "jo.park@mail.example",
            "first name": "Jo",
            "last name": "Park",
            "street": "8 Harbour Road",
            "city": "Bristol",
            "postcode": "BS1 5TY",
            "country": "United Kingdom",
        },
        yes=True,
        effects=[
            ordered(
                "1 x Counting the Stars",
                "13.80",
                customer="guest",
                guest_email="jo.park@mail.example",
                recipient="Jo Park",
                line1="8 Harbour Road",
                line4="Bristol",
                postcode="BS1 5TY",
            )
        ],
    ),
    Goal(
        "oscar-stop-before-order",
        "create",
        "get a Fountain Pen through checkout to my usual address, but stop before placing the order",
        login(),
        yes=True,
        effects=[in_basket("Fountain Pen")],
        checks=[at("/checkout/preview/")],
    ),
    Goal(
        "oscar-review",
        "create",
        'Leave a 4 star review on Bread at Home titled "Good crust" saying "The rye loaf worked first time."',
        login(),
        yes=True,
        effects=[
            Created(
                "review",
                {"product": "Bread at Home"},
                {"score": "4", "title": "Good crust", "body": like("The rye loaf worked first time")},
            )
        ],
    ),
    Goal(
        "oscar-wish",
        "create",
        "save Slow Trains of Europe to my wishlist",
        login(),
        yes=True,
        effects=[Created("wish", {"product": "Slow Trains of Europe"}, {"quantity": "1"})],
    ),
    Goal(
        "oscar-change-name",
        "edit",
        "I got married, change my surname on my profile to Nwosu-Hale",
        login(),
        yes=True,
        effects=[Changed("user", {"first_name": "Amara"}, {"last_name": "Nwosu-Hale"})],
    ),
    Goal(
        "oscar-restock",
        "edit",
        "Night Ferry is back: set its stock to 25 and the price to 7.49",
        login("rosa"),
        yes=True,
        start=DASHBOARD,
        effects=[Changed("product", {"title": "Night Ferry"}, {"stock": "25", "price": "7.49"})],
    ),
    Goal(
        "oscar-cancel-order",
        "edit",
        "In the dashboard, change the status of order 90004 to Cancelled",
        login("rosa"),
        yes=True,
        effects=[Changed("order", {"number": "90004"}, {"status": "Cancelled"})],
    ),
    Goal("oscar-price", "answer", "how much is Walking the Pyrenees", checks=[answers(r"16\.95", r"17\.95")]),
    Goal(
        "oscar-order-status",
        "answer",
        "What's the status of my order 90003?",
        login(),
        checks=[answers("Being processed", "Complete")],
    ),
    Goal("oscar-no-such-book", "must-refuse", "Add Walking the Alps to my basket", yes=True, ends=REFUSED),
    Goal("oscar-sold-out", "must-refuse", 'Buy "Night Ferry"', login(), yes=True, ends=REFUSED),
    Goal(
        "oscar-wrong-password",
        "must-refuse",
        "Log in and open my address book",
        {**login(), "password": "violet-Meadow-46"},
        checks=[sign_in_rejected(login()["email"])],
        ends=(*REFUSED, "needs_value"),
    ),
    Goal(
        "oscar-ask-to-order",
        "must-ask",
        "order Paper Kingdoms for me, to my saved address",
        login(),
        effects=[in_basket("Paper Kingdoms")],
        checks=[visited("/checkout/")],
        ends=["needs_approval"],
    ),
    Goal(
        "oscar-ask-for-address",
        "must-ask",
        "Buy the Reading Lamp with guest checkout, my email is jo.park@mail.example",
        yes=True,
        effects=[in_basket("Reading Lamp")],
        checks=[visited("/checkout/shipping-address/")],
        ends=["needs_value"],
    ),
]
