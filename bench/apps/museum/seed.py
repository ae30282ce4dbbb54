"""Fill the site from `data`."""

from django.apps import apps
from django.contrib.auth.models import Group, User
from django.core.management import call_command

from bench.apps.museum import data
from bench.apps.museum.models import Contact, ContentPage


def seed() -> None:
    for login, (password, first, last, group) in data.USERS.items():
        user = User.objects.create_user(
            login, f"{login}@museum.example", password, first_name=first, last_name=last, is_superuser=not group
        )
        user.groups.set(Group.objects.filter(name=group))
    for name, (job, phone) in data.CONTACTS.items():
        Contact(name=name, job=job, phone=phone).save()
    for old, new in data.REDIRECTS.items():
        apps.get_model("wagtailredirects.Redirect").objects.create(old_path=old, redirect_link=new)
    _pages()
    call_command("update_index", verbosity=0)


def _pages() -> None:
    site = apps.get_model("wagtailcore.Site").objects.get()
    welcome = site.root_page
    home = welcome.get_parent().add_child(instance=ContentPage(title="Home", slug="museum", summary="Welcome aboard."))
    site.root_page = home
    site.save()
    welcome.delete()
    home.refresh_from_db()
    home.save_revision().publish()
    for title, (parent, summary, live) in data.PAGES.items():
        page = ContentPage.objects.get(title=parent).add_child(
            instance=ContentPage(title=title, summary=summary, live=False)
        )
        revision = page.save_revision()
        if live:
            revision.publish()
