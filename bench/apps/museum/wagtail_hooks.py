"""Offer contacts under Snippets."""

from wagtail.snippets.models import register_snippet  # type: ignore[import-not-found]

from bench.apps.museum.models import Contact

register_snippet(Contact)
