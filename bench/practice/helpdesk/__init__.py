"""A helpdesk in the manner of a component library: ARIA lists for selects, row menus, a rich editor, and toasts."""

from typing import ClassVar

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit


class Helpdesk(Site):
    name = "helpdesk"
    login: ClassVar = {"email": "rosa@brightdesk.example", "password": "maple-Signal-930"}
    walled = True
    lag_s = 0.2

    def show(self, visit: Visit) -> Reply | None:
        tickets = visit.db["ticket"]
        match visit.route:
            case []:
                return visit.page("dashboard")
            case ["tickets"]:
                found = tickets.search(visit.query.get("q", ""), "subject", "customer", "text")
                return visit.paged("tickets", visit.filtered(found[::-1], "status", "priority", "agent"), 8)
            case ["tickets", key]:
                return visit.page("ticket", ticket=tickets.row(key))
            case ["contacts", key]:
                return visit.page("contact", contact=visit.db["contact"].row(key))
            case ["contacts" | "admin" | "profile" as name] | ["admin", "replies" | "sla" | "email" as name]:
                return visit.page(name)
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, form = visit.db, visit.form
        match visit.route:
            case _ if visit.blank(*form.keys() & {"subject", "customer", "name", "body"}):
                return visit.back("Could not save: please fill in all required fields")
            case ["tickets"]:
                return visit.redirect(f"/tickets/{db['ticket'].add(form)['id']}", "Ticket created")
            case ["tickets", key]:
                db["ticket"].change(key, form | visit.query)
                return visit.back("Ticket updated")
            case ["tickets", key, "delete"]:
                db["ticket"].remove(key)
                return visit.redirect("/tickets", "Ticket deleted")
            case ["tickets", key, "reply" | "note" as kind]:
                db["message"].add(form | {"ticket": key, "kind": kind})
                return visit.back("Reply sent" if kind == "reply" else "Note added")
            case ["contacts"]:
                db["contact"].add(form)
                return visit.back("Contact created")
            case ["contacts", key]:
                db["contact"].change(key, form)
                return visit.back("Contact updated")
            case ["admin", "replies"]:
                db["canned"].add(form)
                return visit.back("Saved")
            case ["settings", switch]:
                db["settings"].flip("1", switch)
                return visit.back("Settings saved")
        return None
