"""Chores in a feed reader."""

from bench.practice.feeds import Feeds
from bench.practice.kit.goals import Goals

g = Goals(Feeds)

g.navigate("starred", "show my starred articles", "/starred")
g.navigate("feed", "Open the Deep Sea Notes feed", "/feed/4")
g.navigate("older-article", "i'd like to read the one about cleaning a telescope mirror", "/entry/11")
g.navigate("archiving", "archiving settings", "/configure/archiving")
g.navigate("statistics-fr", "ouvre les statistiques", "/statistics")
g.search("text", "anything about ferry? run a search", "/search", q="ferry")
g.change(
    "subscribe",
    "Subscribe to https://birdlog.example/rss, call it Bird Log and put it under Hobbies",
    g.created("feed", url="https://birdlog.example/rss", title="Bird Log", category="Hobbies"),
)
g.change("category", "new category: Cooking", g.created("category", name="Cooking"))
g.change("star", "star the comet article", g.changed("entry", "A comet for binoculars", starred="yes"))
g.change(
    "unstar", 'Take "Pruning pear trees" out of my favourites', g.changed("entry", "Pruning pear trees", starred="")
)
g.change(
    "read-es",
    'marca como leído "Library reopens after flood"',
    g.changed("entry", "Library reopens after flood", read="yes"),
)
g.change("unsubscribe", "unsubscribe from woodshop weekly", g.deleted("feed", "Woodshop Weekly"))
g.change(
    "recategorise",
    "The Allotment Diary feed belongs in Hobbies, can you move it there",
    g.changed("feed", "The Allotment Diary", category="Hobbies"),
)
g.change("purge", "Change the config so articles get purged after 30 days", g.changed("settings", 1, keep_days="30"))
g.steps(
    "feed-read",
    "Go to Harbour Gazette Sport and mark everything in it as read",
    g.changed("entry", 2, read="yes"),
    g.changed("entry", 7, read="yes"),
)
g.steps(
    "category-and-move",
    "create a category Sport, then move the Harbour Gazette Sport feed into it",
    g.created("category", name="Sport"),
    g.changed("feed", "Harbour Gazette Sport", category="Sport"),
)
g.answer("prose", "What time does the first ferry leave under the spring timetable?", "0?5:40")
g.answer("author", "who wrote Choosing a first telescope", "Anders Holm", "Priya")
g.answer("late-cell", "In the stats, how many failed fetches does Deep Sky Notes have?", "5", "49", "1")
g.answer("address", "what's the feed url for Deep Sea Notes", r"deepsea\.example/feed", "deepsky")
g.refuse("no-such-feed", "Unsubscribe from Deep Space Notes")
g.ask_approval("get-link", "drop the Deep Sky Notes subscription", "/subscriptions")
