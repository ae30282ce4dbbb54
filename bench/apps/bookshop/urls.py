"""The storefront, with the dashboard under it."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.urls import include, path
from django.views.static import serve

shop: Any = apps.get_app_config("oscar")
urlpatterns = [
    path("i18n/", include("django.conf.urls.i18n")),
    path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
    path("", include(shop.urls[0])),
]
