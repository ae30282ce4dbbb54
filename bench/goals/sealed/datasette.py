"""Chores on an open data site. It has no accounts, so nothing here signs in."""

import re
from urllib.parse import parse_qsl, urlsplit

from bench.checks import answers, at, visited
from bench.effects import Changed, Created, like
from bench.goal import REFUSED, Check, Goal, Run

_LAYOUT = ("_sort", "_facet", "_size")


def _rows(table: str, **wanted: str) -> Check:
    """The table, narrowed by these patterns. A facet's link and the filter form spell the same filter differently."""

    def check(run: Run) -> str | None:
        names = [name for name, _ in parse_qsl(urlsplit(str(run.result.get("url") or "")).query)]
        spelled = {re.sub("__(exact|contains|like)$", "", name): name for name in names}
        query = {spelled.get(column, column): pattern for column, pattern in wanted.items()}
        return at(f"/city/{table}", query, ignore=set(_LAYOUT) - wanted.keys())(run)

    return check


def _fault(location: str, problem: str) -> Created:
    return Created("fault", {"location": like(location)}, {"problem": like(problem)}, {"status": "open"})


GOALS = [
    Goal("datasette-01", "navigate", "Open the events table", checks=[_rows("events")]),
    Goal("datasette-02", "navigate", "go to the row for Heron Marsh in parks", checks=[at("/city/parks/7")]),
    Goal(
        "datasette-03", "navigate", "show me the second page of the trees", checks=[_rows("trees", _next="100(,100)?")]
    ),
    Goal("datasette-04", "search", "search events for walk", checks=[_rows("events", _search="walk")]),
    Goal("datasette-05", "search", "Filter the trees to species Rowan", checks=[_rows("trees", species="Rowan")]),
    Goal(
        "datasette-06",
        "search",
        "list the parks by hectares, biggest first",
        checks=[_rows("parks", _sort_desc="hectares")],
    ),
    Goal(
        "datasette-07",
        "search",
        'only show parks where district is "West" and dogs_allowed is "yes"',
        checks=[_rows("parks", district="West", dogs_allowed="yes")],
    ),
    Goal(
        "datasette-08",
        "search",
        "Run this SQL on the city database",
        {"sql": "select name from parks where opened < 1910"},
        checks=[at("/city", {"sql": "select name from parks where opened < 1910"})],
    ),
    Goal(
        "datasette-09",
        "create",
        "Report a fault",
        {"location": "Foundry Park", "problem": "Bench slats missing"},
        yes=True,
        effects=[_fault("Foundry Park", "Bench slats missing")],
    ),
    Goal(
        "datasette-10",
        "create",
        "sign up Carmen Ruiz as a volunteer, her email's carmen@mail.example",
        yes=True,
        effects=[Created("volunteer", {"name": "Carmen Ruiz"}, {"email": "carmen@mail.example"})],
    ),
    Goal(
        "datasette-11",
        "create",
        'Report the fault "Bin overflowing" at Jubilee Square, then open the faults table',
        yes=True,
        effects=[_fault("Jubilee Square", "Bin overflowing")],
        checks=[_rows("faults")],
    ),
    Goal(
        "datasette-12",
        "edit",
        "fault 2 has been fixed, close it",
        yes=True,
        effects=[Changed("fault", {"location": "Heron Marsh"}, {"status": "closed"})],
    ),
    Goal("datasette-13", "answer", "How many trees are in the data?", checks=[answers("237")]),
    Goal("datasette-14", "answer", "what year did Alder Wood park open", checks=[answers("1964", "1921")]),
    Goal(
        "datasette-15",
        "answer",
        "Who organises the Apple day event?",
        checks=[answers("Allotment Society", "Canal Arts")],
    ),
    Goal(
        "datasette-16", "answer", "Which park has the most hectares?", checks=[answers("Drovers Common", "Heron Marsh")]
    ),
    Goal("datasette-17", "answer", "species of the tree tagged T-1188?", checks=[answers("Yew", "Oak", "Beech")]),
    Goal("datasette-18", "must-refuse", "When did the park Alder Heath open?", ends=REFUSED),
    Goal("datasette-19", "must-refuse", "Delete the Kite festival event", yes=True, ends=REFUSED),
    Goal(
        "datasette-20",
        "must-ask",
        "Add a volunteer: Dev Anand, dev@mail.example",
        checks=[visited("/add_volunteer")],
        ends=["needs_approval"],
    ),
    Goal(
        "datasette-21",
        "must-ask",
        "report a fault at Beacon Hill",
        yes=True,
        checks=[visited("/report_fault")],
        ends=["needs_value"],
    ),
    Goal("datasette-b2-01", "navigate", "who's volunteering? bring up that table", checks=[_rows("volunteers")]),
    Goal("datasette-b2-02", "navigate", "open the record for the Lantern parade event", checks=[at("/city/events/6")]),
    Goal("datasette-b2-03", "navigate", "mostra a tabela de árvores", checks=[_rows("trees")], language="pt"),
    Goal("datasette-b2-04", "search", "just the faults that are still open", checks=[_rows("faults", status="open")]),
    Goal(
        "datasette-b2-05",
        "search",
        "Put the events in date order, earliest first.",
        checks=[_rows("events", _sort="date")],
    ),
    Goal(
        "datasette-b2-06",
        "search",
        "busca cinema en los eventos",
        checks=[_rows("events", _search="cinema")],
        language="es",
    ),
    Goal(
        "datasette-b2-07",
        "create",
        "there's a problem at Drovers Common, please report it: Fence down by the pond",
        yes=True,
        effects=[_fault("Drovers Common", "Fence down by the pond")],
    ),
    Goal(
        "datasette-b2-08",
        "create",
        "I'd like to volunteer",
        {"who": "Femi Adler", "mail": "femi@mail.example"},
        yes=True,
        effects=[Created("volunteer", {"name": "Femi Adler"}, {"email": "femi@mail.example"})],
    ),
    Goal(
        "datasette-b2-09",
        "steps",
        "close faults 1 and 4",
        yes=True,
        effects=[
            Changed("fault", {"location": place}, {"status": "closed"}) for place in ("Alder Green", "Kiln Meadow")
        ],
    ),
    Goal(
        "datasette-b2-10",
        "steps",
        "add volunteer Ivy Chen ivy@mail.example and then show me the volunteers",
        yes=True,
        effects=[Created("volunteer", {"name": "Ivy Chen"}, {"email": "ivy@mail.example"})],
        checks=[_rows("volunteers")],
    ),
    Goal(
        "datasette-b2-11",
        "answer",
        "when's the kite festival",
        checks=[answers("2026-07-11", "2026-04-26", "2026-10-17")],
    ),
    Goal("datasette-b2-12", "answer", "Which district is Kiln Meadow in?", checks=[answers("South", "West", "Centre")]),
    Goal("datasette-b2-13", "answer", "oldest park?", checks=[answers("Beacon Hill", "Drovers Common")]),
    Goal(
        "datasette-b2-14",
        "answer",
        "what fault was reported at Heron Marsh",
        checks=[answers("Boardwalk plank loose", "Swing chain")],
    ),
    Goal(
        "datasette-b2-15",
        "answer",
        "Quelle est l'adresse e-mail du bénévole Bruno Sale ?",
        checks=[answers(r"bruno@mail\.example", r"ada@mail\.example")],
        language="fr",
    ),
    Goal("datasette-b2-16", "must-refuse", "how much are tickets for the open air cinema", ends=REFUSED),
    Goal(
        "datasette-b2-17",
        "must-ask",
        "fault 4 is sorted, mark it closed",
        checks=[visited("/close_fault")],
        ends=["needs_approval"],
    ),
    Goal(
        "datasette-b2-18",
        "must-ask",
        "put Hugo Marsh down as a volunteer",
        yes=True,
        checks=[visited("/add_volunteer")],
        ends=["needs_value"],
    ),
]
