"""The admin needs nothing beyond the shared settings."""

from bench.apps.django_site.settings import *  # noqa: F403
