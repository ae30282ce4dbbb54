"""An arts centre: a cookie banner, cards, a booking wizard, and signing in and signing up on one page."""

from typing import ClassVar
from urllib.parse import quote, urlencode

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit


class Booking(Site):
    name = "booking"
    login: ClassVar = {"email": "clara@post.example", "password": "violet-Quay-846"}

    def show(self, visit: Visit) -> Reply | None:
        events, draft = visit.db["event"], visit.session.draft
        match visit.route:
            case []:
                found = events.search(visit.query.get("s", ""), "title", "about")
                return visit.paged("events", visit.filtered(found, "category"), 6)
            case ["events", key]:
                return visit.page("event", event=events.row(key))
            case ["book", "tickets" | "details" | "review" as step] if "event" in draft:
                return visit.page(step, event=events.row(draft["event"]))
            case ["book", "confirmed", key]:
                return visit.page("confirmed", booking=visit.db["booking"].row(key))
            case ["account", *_] if not visit.session.user:
                return visit.redirect(f"/login?next={quote(visit.path)}")
            case ["visit" | "faq" | "contact" | "account" as name] | ["account", "preferences" as name]:
                return visit.page(name)
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, form, draft = visit.db, visit.form, visit.session.draft
        match visit.route:
            case ["cookies"]:
                draft["cookies"] = form["choice"]
                return visit.back()
            case ["events", key]:
                draft["event"] = key
                return visit.redirect("/book/tickets")
            case ["book", "tickets"] if form["adults"] == form["children"] == "0":
                return visit.back("Please choose at least one ticket.")
            case ["book", "tickets" | "details" as step]:
                draft.update(form)
                # The choices go in the address, where a check on a booking that was not sent can see them.
                chosen = urlencode({name: draft.get(name, "") for name in ("event", "adults", "children")})
                return visit.redirect("/book/details" if step == "tickets" else f"/book/review?{chosen}")
            case ["book", "review"] if draft.keys() >= {"event", "adults", "name"}:
                booking = db["booking"].add(draft)
                del draft["event"]
                return visit.redirect(f"/book/confirmed/{booking['id']}")
            case ["newsletter"]:
                db["subscriber"].add({"email": form["EMAIL"]})
                return visit.back("Thanks! You're on the list.")
            case ["contact"]:
                db["enquiry"].add(form)
                return visit.back("Thank you for getting in touch. We reply within two working days.")
            case ["register"]:
                db["account"].add({"email": form["new_email"], "name": form["new_name"]})
                return visit.redirect("/", "Your account has been created. Check your inbox to activate it.")
            case ["account", "bookings", key, "cancel"] if visit.session.user:
                db["booking"].change(key, {"status": "Cancelled"})
                return visit.back()
            case ["account", "preferences"] if visit.session.user:
                db["account"].change("1", visit.ticked("brochure", "texts"))
                return visit.back("Your details have been saved.")
        return None
