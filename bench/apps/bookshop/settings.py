"""Oscar as its guide sets it up, with guest checkout."""

import oscar  # type: ignore[import-not-found]
from oscar.defaults import *  # type: ignore[import-not-found]  # noqa: F403

from bench.apps.django_site import settings as shared
from bench.apps.django_site.settings import *  # noqa: F403

INSTALLED_APPS = [shared.PACKAGE, *oscar.INSTALLED_APPS, "sorl.thumbnail"]
MIDDLEWARE = [*shared.MIDDLEWARE, "oscar.apps.basket.middleware.BasketMiddleware"]
shared.CONTEXT_PROCESSORS += [
    "django.template.context_processors.i18n",
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.apps.communication.notifications.context_processors.notifications",
    "oscar.core.context_processors.metadata",
]
SITE_ID = 1
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "British English"), ("es", "Español"), ("fr", "Français")]
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
HAYSTACK_CONNECTIONS = {
    "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(shared.FOLDER / "index")}
}
OSCAR_SHOP_NAME = "Quayside Books"
OSCAR_ALLOW_ANON_CHECKOUT = True
OSCAR_INITIAL_ORDER_STATUS = "Pending"
OSCAR_ORDER_STATUS_PIPELINE = {
    "Pending": ("Being processed", "Cancelled"),
    "Being processed": ("Complete", "Cancelled"),
    "Complete": (),
    "Cancelled": (),
}
