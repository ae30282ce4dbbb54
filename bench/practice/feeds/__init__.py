"""A feed reader: no sign-in, a hamburger menu, icons with no name, and GET links that change things."""

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit


class Feeds(Site):
    name = "feeds"
    lag_s = 0.6

    def show(self, visit: Visit) -> Reply | None:
        feeds, entries = visit.db["feed"], visit.db["entry"]
        match visit.route:
            case []:
                return visit.paged("entries", entries.where(read=""), 8, title="Unread")
            case ["starred"]:
                return visit.paged("entries", entries.where(starred="yes"), 8, title="Favourites")
            case ["history"]:
                return visit.paged("entries", entries.where(read="yes"), 8, title="History")
            case ["search"]:
                found = entries.search(visit.query.get("q", ""), "title", "text")
                return visit.paged("entries", found, 8, title="Search results")
            case ["feed", key]:
                return visit.paged("entries", entries.where(feed=key), 8, title=feeds.row(key)["title"], feed=key)
            case ["feed", key, "edit"]:
                return visit.page("edit", item=feeds.row(key), title="Edit subscription")
            case ["feed", key, "mark-read"]:
                for entry in entries.where(feed=key):
                    entry["read"] = "yes"
                return visit.back()
            case ["feed", key, "remove"]:
                feeds.remove(key)
                return visit.redirect("/subscriptions", "Feed has been removed")
            case ["entry", key]:
                return visit.page("entry", entry=entries.row(key), title=entries.row(key)["title"])
            case ["entry", key, "read" | "starred" as flag]:
                entries.flip(key, flag)
                return visit.back()
            case ["subscriptions" | "subscribe" | "categories" | "statistics" as name]:
                return visit.page(name, title=name.title(), item={})
            case ["statistics", "table"]:
                return visit.page("figures")
            case ["configure", "reading" | "archiving" as name]:
                return visit.page(name, title=name.title())
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, form = visit.db, visit.form
        match visit.route:
            case ["subscribe"] if not form["url"].startswith("http") or db["feed"].where(url=form["url"]):
                error = "This address is not valid, or you already follow it."
                return visit.page("subscribe", title="Subscribe", item=form, error=error)
            case ["subscribe"]:
                db["feed"].add(form)
                return visit.redirect("/subscriptions", "Feed has been added")
            case ["feed", key, "edit"]:
                db["feed"].change(key, visit.ticked("paused"))
                return visit.redirect("/subscriptions", "Feed has been updated")
            case ["categories"]:
                db["category"].add(form)
                return visit.back()
            case ["configure", name]:
                db["settings"].change("1", visit.ticked("images", "confirm") if name == "reading" else form)
                return visit.back("Configuration was updated")
        return None
