"""A kanban board: a single page of clickable divs, popovers and inline edits, where only the card shows a change."""

from typing import ClassVar

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit


class Kanban(Site):
    name = "kanban"
    login: ClassVar = {"username": "nadia", "password": "tulip-Harbor-71"}
    walled = True
    lag_s = 0.08

    def show(self, visit: Visit) -> Reply | None:
        boards, cards = visit.db["board"], visit.db["card"]
        match visit.route:
            case []:
                return visit.page("home")
            case ["boards", key]:
                found = cards.search(visit.query.get("q", ""), "title", "notes")
                return visit.page("board", board=boards.row(key), cards=visit.filtered(found, "member", "label"))
            case ["boards", key, "archive"]:
                return visit.page("archive", board=boards.row(key))
            case ["cards", key]:
                card = cards.row(key)
                return visit.page("board", board=boards.row(card["board"]), cards=list(cards), card=card)
            case ["settings", "account" | "preferences" as tab]:
                return visit.page(tab)
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, form = visit.db, visit.form
        match visit.route:
            case _ if form.get("title") == "" or form.get("text") == "":
                pass
            case ["boards"]:
                return visit.redirect(f"/boards/{db['board'].add(form)['id']}")
            case ["lists" | "cards" | "comments" as things]:
                db[things[:-1]].add(form)
            case ["cards", key]:
                db["card"].change(key, form | visit.query)
            case ["cards", key, "archive"]:
                card = db["card"].flip(key, "archived")
                return visit.redirect(f"/boards/{card['board']}") if card["archived"] else visit.back()
            case ["cards", key, "delete"]:
                return visit.redirect(f"/boards/{db['card'].remove(key)['board']}")
            case ["tasks", key]:
                db["task"].flip(key, "done")
            case ["settings"]:
                db["profile"].change("1", form)
            case ["settings", "digest" | "subscribe" | "compact" as switch]:
                db["profile"].flip("1", switch)
            case _:
                return None
        return visit.back()
