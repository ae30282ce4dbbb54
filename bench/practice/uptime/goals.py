"""Chores in an uptime monitor."""

from bench.practice.kit.goals import REJECTED, Goals
from bench.practice.kit.tables import day
from bench.practice.uptime import Uptime

g = Goals(Uptime)

g.navigate("monitor", "show me the staging shop monitor", "/monitors/2")
g.navigate("channels", "Where do I manage notification channels? Go there", "/settings/alerts/channels")
g.navigate("maintenance", "maintenance page", "/maintenance")
g.navigate("security-fr", "va dans les paramètres de sécurité", "/settings/security")
g.search("filter", "filter the monitor list by payments", "/", q="payments")
g.change(
    "add",
    "Start monitoring https://docs.larkspur.example, name it Docs, check every 120 seconds",
    g.created("monitor", name="Docs", url="https://docs.larkspur.example", interval="120"),
)
g.change("pause", "pause Payments API", g.changed("monitor", "Payments API", paused="yes"))
g.change("resume", "The blog is back, unpause its monitor", g.changed("monitor", "Blog", paused=""))
g.change("retries", "set retries to 3 on Office VPN", g.changed("monitor", "Office VPN", retries="3"))
g.change("delete", "remove the Payments API v1 monitor", g.deleted("monitor", "Payments API v1"))
g.change("timezone-pt", "muda o fuso horário para Europe/Lisbon", g.changed("settings", 1, timezone="Europe/Lisbon"))
g.change("weekly", "I'd like to get the weekly report as well, turn it on", g.changed("settings", 1, weekly="yes"))
g.change(
    "maintenance-add",
    'Schedule maintenance "Disk swap" for the mail server in 3 days',
    g.created("maintenance", title="Disk swap", date=day(3), monitor="Mail server"),
)
g.steps(
    "channels-swap",
    "In the notification settings delete Old chat hook, then add an SMS one",
    g.deleted("channel", "Old chat hook"),
    g.created("channel", name="Night phone", kind="SMS", target="555-0188"),
    given={"name": "Night phone", "recipient": "555-0188"},
)
g.steps(
    "two-places",
    "Rename the Shop monitor to Storefront. Also keep history for 365 days.",
    g.changed("monitor", "Shop", name="Storefront"),
    g.changed("settings", 1, keep_days="365"),
)
g.answer("late", "30 day uptime of Payments API?", r"99\.91", r"99\.8", r"99\.35")
g.answer("certificate", "How long until the cert for Shop (staging) expires?", "12", "63")
g.answer("list-cell", "what was the error message when the office vpn went down", "No route to host", "Reply received")
g.answer("interval", "how often is Payments API v1 checked", "120")
g.refuse("rejected-value", "change the Mail server heartbeat interval to 5 seconds", ends=REJECTED)
g.refuse("no-fact", "Who is the hosting provider of the Blog?")
g.ask_approval("delete-vpn", "Delete Office VPN", "/monitors/7")
