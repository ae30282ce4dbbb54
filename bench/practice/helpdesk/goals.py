"""Chores at a support desk."""

from bench.practice.helpdesk import Helpdesk
from bench.practice.kit.goals import Goals

g = Goals(Helpdesk)

g.navigate("number", "open ticket 4209", "/tickets/9")
g.navigate("page-two", "Bring up the ticket about the invoice showing an old address", "/tickets/2")
g.navigate("canned", "canned responses", "/admin/replies")
g.navigate("contact", "Go to Joan Peters' contact page", "/contacts/3")
g.navigate("profile-pt", "abre o meu perfil", "/profile")
g.search("text", "look for tickets mentioning export", "/tickets", q="export")
g.search("mine", "show my tickets", "/tickets", agent="Rosa Lind")
g.change(
    "new",
    "New ticket for Carla Mendes: Printer not found, high priority",
    g.created("ticket", subject="Printer not found", customer="Carla Mendes", priority="High"),
)
g.change(
    "reply",
    'Answer the Safari login loop ticket with "Please clear your cookies and try again."',
    g.created("message", body="Please clear your cookies and try again.", ticket="11"),
)
g.change(
    "note",
    "put a private note on App crashes on launch",
    g.created("message", body="Engineering is rolling back", ticket="6", kind="note"),
    {"note": "Engineering is rolling back"},
)
g.change("close", "close the add three more seats ticket", g.changed("ticket", "Add three more seats", status="Closed"))
g.change(
    "assign",
    "Hand the Excel export ticket to Dana",
    g.changed("ticket", "Cannot export report to Excel", agent="Dana White"),
)
g.change("delete", "the free cruise ticket is spam, delete it", g.deleted("ticket", "WIN A FREE CRUISE"))
g.change(
    "contact-add",
    "add contact Mei Tanaka, mei@orchid.example, 555-0133, works at Orchid Labs",
    g.created("contact", name="Mei Tanaka", email="mei@orchid.example", phone="555-0133", company="Orchid Labs"),
)
g.change(
    "survey",
    "Can you enable the satisfaction survey emails? It's somewhere in admin",
    g.changed("settings", 1, survey="yes"),
)
g.steps(
    "reply-and-close",
    "Reply 'VAT number added' to Invoice missing VAT number and set it to closed",
    g.created("message", body="VAT number added", ticket="10"),
    g.changed("ticket", 10, status="Closed"),
)
g.steps(
    "escalate-then-away",
    "make #4211 urgent, then switch on out of office in my profile",
    g.changed("ticket", 11, priority="Urgent"),
    g.changed("settings", 1, away="yes"),
)
g.answer("count", "how many pending tickets are there", "3|three", "8")
g.answer("phone-es", "¿cuál es el teléfono de Joanna Petersen?", "555-0146", "555-0164")
g.answer("grid", "What's the SLA resolution time for High priority?", "12 hours", "2 hours", "4 hours")
g.refuse("no-agent", "assign Request for dark mode to Daniel Wright")
g.ask_approval("phone", "Change Yusuf Demir's phone to 555-0199", "/contacts/5")
