"""One type of page and one of snippet."""

from django.db import models
from wagtail.fields import RichTextField  # type: ignore[import-not-found]
from wagtail.models import Page  # type: ignore[import-not-found]


class ContentPage(Page):  # type: ignore[misc]
    summary: "models.CharField[str, str]" = models.CharField(max_length=250)
    body = RichTextField(blank=True)

    content_panels = (*Page.content_panels, "summary", "body")


class Contact(models.Model):
    name: "models.CharField[str, str]" = models.CharField(max_length=80)
    job: "models.CharField[str, str]" = models.CharField("job title", max_length=80)
    phone: "models.CharField[str, str]" = models.CharField(max_length=30, blank=True)

    def __str__(self) -> str:
        return self.name
