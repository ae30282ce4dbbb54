"""Chores in a bookmark manager."""

from bench.checks import at
from bench.practice.kit.goals import REJECTED, Goals, listing
from bench.practice.links import Links

g = Goals(Links)

g.navigate("archived", "show me the stuff I've archived", "/bookmarks/archived")
g.navigate("integrations", "Go to the integrations settings", "/settings/integrations")
g.navigate("unread", "unread bookmarks pls", "/bookmarks", unread="yes")
g.navigate("edit-form", "Open the edit page for Lisbon tram map, I'll take it from there", "/bookmarks/9/edit")
g.search("text", "find my bookmarks about postgres", "/bookmarks", q="postgres")
g.search("tag-pt", "mostra os favoritos com a etiqueta travel", "/bookmarks", q="#?travel")
g.change(
    "add",
    "bookmark https://ferment.example/kimchi as Easy kimchi, tag cooking",
    g.created("bookmark", url="https://ferment.example/kimchi", title="Easy kimchi", tags="cooking"),
)
g.change(
    "add-values",
    "Save this link for me",
    g.created("bookmark", url="https://trails.example/gr20", title="GR20 stages", description="For July"),
    {"link": "https://trails.example/gr20", "name": "GR20 stages", "description": "For July"},
)
g.change(
    "rename",
    'Rename "Git rebase walkthrough" to "Rebasing without fear"',
    g.changed("bookmark", "Git rebase walkthrough", title="Rebasing without fear"),
)
g.change(
    "add-tag",
    "add the tag japanese to the miso soup bookmark",
    g.changed("bookmark", "Miso soup in ten minutes", tags=listing("cooking", "japanese")),
)
g.change(
    "archive", "archive the 2025 tax checklist", g.changed("bookmark", "Tax return checklist 2025", archived="yes")
)
g.change(
    "delete", "Get rid of the Sourdough pizza dough bookmark for good", g.deleted("bookmark", "Sourdough pizza dough")
)
g.change(
    "read",
    "I finished Postgres vacuum explained, mark it read",
    g.changed("bookmark", "Postgres vacuum explained", unread=""),
)
g.change("theme-fr", "passe en thème sombre", g.changed("settings", 1, theme="Dark"))
g.steps(
    "restore",
    "Unarchive the old boiler manual and then go to settings",
    g.changed("bookmark", "Old boiler manual", archived=""),
    checks=[at("/settings/general")],
)
g.steps(
    "two-rows",
    "archive both Lisbon tram map and Lisbon food markets",
    g.changed("bookmark", "Lisbon tram map", archived="yes"),
    g.changed("bookmark", "Lisbon food markets", archived="yes"),
)
g.answer("version", "what version of pinfold is this?", r"1\.38\.2", r"3\.45")
g.answer("date", "When did I save Night trains in Europe?", "2025-07-30", "2025-06-19", "2025-09-08")
g.answer("rate", "how many API requests can I make per minute", "120")
g.answer("per-page", "What's my items per page set to?", "10", "25", "50")
g.refuse("duplicate", "Add a new bookmark for https://crumb.example/starter titled Starter", ends=REJECTED)
g.ask_value("no-address", "add a bookmark called Holiday ideas", "/bookmarks/new")
