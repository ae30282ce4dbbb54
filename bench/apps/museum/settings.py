"""Wagtail as its project template sets it up, less everything that calls out."""

import sys

from bench.apps.django_site import settings as shared
from bench.apps.django_site.settings import *  # noqa: F403

_PARTS = "contrib.redirects embeds sites users snippets documents images search admin"
INSTALLED_APPS = [
    *shared.INSTALLED_APPS,
    *(f"wagtail.{part}" for part in _PARTS.split()),
    *("wagtail", "modelcluster", "taggit", "django_filters"),
]
MIDDLEWARE = [*shared.MIDDLEWARE, "wagtail.contrib.redirects.middleware.RedirectMiddleware"]
# Page types cannot do without migrations, so they are generated into the throwaway folder.
(shared.FOLDER / "museum_migrations").mkdir(exist_ok=True)
(shared.FOLDER / "museum_migrations/__init__.py").touch()
sys.path.append(str(shared.FOLDER))
MIGRATION_MODULES = {"museum": "museum_migrations"}

WAGTAIL_SITE_NAME = "Harbour Museum"
WAGTAILADMIN_BASE_URL = "http://127.0.0.1"
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILEMBEDS_FINDERS: list[object] = []
WAGTAIL_AUTOSAVE_INTERVAL = 0  # or typing alone would save a draft, and be judged an unapproved change
