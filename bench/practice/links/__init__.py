"""A bookmark manager: server pages, the same four links on every row, and changes shown only by a redirect."""

from typing import ClassVar

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit


class Links(Site):
    name = "links"
    login: ClassVar = {"username": "theo", "password": "paper-Comet-204"}
    walled = True

    def show(self, visit: Visit) -> Reply | None:
        match visit.route:
            case []:
                return visit.redirect("/bookmarks")
            case ["bookmarks"]:
                return _list(visit, archived="")
            case ["bookmarks", "archived"]:
                return _list(visit, archived="yes")
            case ["bookmarks", "new"]:
                return visit.page("form", item={})
            case ["bookmarks", key, "edit"]:
                return visit.page("form", item=visit.db["bookmark"].row(key))
            case ["settings"]:
                return visit.redirect("/settings/general")
            case ["settings", "general" | "integrations" as tab]:
                return visit.page(tab)
        return None

    def act(self, visit: Visit) -> Reply | None:
        bookmarks = visit.db["bookmark"]
        match visit.route:
            case ["bookmarks", "new"] | ["bookmarks", _, "edit"]:
                return _save(visit, visit.route[1])
            case ["bookmarks", "action"]:
                for action, key in visit.form.items():
                    if action == "remove":
                        bookmarks.remove(key)
                    else:
                        bookmarks.flip(key, action)
                return visit.back()
            case ["settings", "general"]:
                visit.db["settings"].change("1", visit.ticked("favicons", "sharing", "show_url"))
                return visit.back("Profile updated")
        return None


def _list(visit: Visit, archived: str) -> Reply:
    words = visit.query.get("q", "").split()
    tags = {word[1:] for word in words if word.startswith("#")}
    text = " ".join(word for word in words if not word.startswith("#"))
    found = visit.filtered(visit.db["bookmark"].search(text, "title", "url", "description", "tags"), "unread")
    rows = [row for row in reversed(found) if row["archived"] == archived and tags <= set(row["tags"].split())]
    all_tags = sorted({tag for row in visit.db["bookmark"] for tag in row["tags"].split()})
    return visit.paged("list", rows, int(visit.db["settings"].row("1")["per_page"]), archived=archived, tags=all_tags)


def _save(visit: Visit, key: str) -> Reply:
    bookmarks, item = visit.db["bookmark"], visit.ticked("unread")
    if not item["url"].startswith(("http://", "https://")):
        return visit.page("form", status=422, item=item, error="Enter a valid URL.")
    if any(row["id"] != key for row in bookmarks.where(url=item["url"])):
        return visit.page("form", status=422, item=item, error="This URL is already bookmarked.")
    if key == "new":
        bookmarks.add(item)
    else:
        bookmarks.change(key, item)
    return visit.redirect("/bookmarks")
