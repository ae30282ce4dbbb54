"""Chores on a kanban board."""

from bench.practice.kanban import Kanban
from bench.practice.kit.goals import Goals
from bench.practice.kit.tables import day

g = Goals(Kanban)

g.navigate("board", "office move board", "/boards/3")
g.navigate("card", "Pull up the cookie banner card on Website Relaunch", "/cards/6")
g.navigate("preferences", "take me to my preferences", "/settings/preferences")
g.navigate("archive", "I want to see the archived cards of the Website Relaunch board", "/boards/1/archive")
g.navigate("board-es", "abre el tablero Website Maintenance", "/boards/2")
g.search("text", "on the relaunch board search for footer", "/boards/1", q="footer")
g.search("member", "Website Relaunch, only show Owen's cards", "/boards/1", member="Owen Pratt")
g.change(
    "add-card",
    "add a card Label the boxes to To Do on the Office Move board",
    g.created("card", title="Label the boxes", board="3", list="To Do"),
)
g.change("add-board", "Start a new board", g.created("board", title="Summer Party"), {"name": "Summer Party"})
g.change(
    "move",
    "Write homepage copy is ready, move it to Review (Website Relaunch)",
    g.changed("card", "Write homepage copy", list="Review"),
)
g.change(
    "assign", 'In Office Move, give "Order desks" to Martin', g.changed("card", "Order desks", member="Martin Silber")
)
g.change(
    "due",
    "make the Contact form sends twice card in website maintenance due tomorrow",
    g.changed("card", "Contact form sends twice", due=day(1)),
)
g.change(
    "tick",
    "relaunch board > accessibility audit > tick off test with keyboard only",
    g.changed("task", "Test with keyboard only", done="yes"),
)
g.change(
    "delete",
    "Delete the Order desk lamps card from Office Move, we already have some",
    g.deleted("card", "Order desk lamps"),
)
g.change("digest", "stop sending me the daily summary email", g.changed("profile", 1, digest=""))
g.steps(
    "rename-and-comment",
    'On Office Move rename "Order desks" to "Order standing desks" and comment "Six of them, in oak"',
    g.changed("card", "Order desks", title="Order standing desks"),
    g.created("comment", text="Six of them, in oak", card="15"),
)
g.steps(
    "add-and-label",
    "Add 'Broken link in menu' under Reported in Website Maintenance, then label it Urgent",
    g.created("card", title="Broken link in menu", board="2", list="Reported", label="Urgent"),
)
g.answer("when", "when is the TLS certificate renewal due? it's on the maintenance board", "2027-05-18", "2027-01-02")
g.answer("who", "Who has the Cookie banner card on Website Relaunch?", "Owen", "Marta")
g.answer("quote", "how much did Brandt & Sons quote? see the movers card in Office Move", "2,?450")
g.refuse("near-miss", 'Archive the "Design header" card on Website Relaunch')
g.ask_approval("archive-card", "archive Choose a typeface on the relaunch board", "/cards/8")
