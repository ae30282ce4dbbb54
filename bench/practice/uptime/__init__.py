"""An uptime monitor: a single page with late figures, long forms in accordions, and settings three levels down."""

from bench.practice.kit.site import Site
from bench.practice.kit.visit import Reply, Visit

SWITCHES = {"security": ("indexing",), "reports": ("weekly", "monthly")}


class Uptime(Site):
    name = "uptime"
    lag_s = 0.35

    def show(self, visit: Visit) -> Reply | None:
        monitors = visit.db["monitor"]
        match visit.route:
            case []:
                return visit.page("dashboard")
            case ["monitors", key]:
                return visit.page("monitor", monitor=monitors.row(key))
            case ["monitors", key, "figures"]:
                return visit.page("figures", monitor=monitors.row(key))
            case ["add"]:
                return visit.page("form", item=monitors.defaults)
            case ["edit", key]:
                return visit.page("form", item=monitors.row(key))
            case ["maintenance"]:
                return visit.page("maintenance")
            case ["settings", "general" | "security" | "about" as tab]:
                return visit.page("settings", tab=tab)
            case ["settings", "alerts", "channels" | "reports" as tab] | ["settings", "data", "retention" as tab]:
                return visit.page("settings", tab=tab)
        return None

    def act(self, visit: Visit) -> Reply | None:
        db, form = visit.db, visit.form
        match visit.route:
            case ["add"] | ["edit", _] if int(form["interval"] or 0) < 20:
                return visit.page("form", item=visit.ticked("ignore_tls"), error="Interval cannot be less than 20.")
            case ["add"]:
                monitor = db["monitor"].add(visit.ticked("ignore_tls"))
                return visit.redirect(f"/monitors/{monitor['id']}", "Added Successfully.")
            case ["edit", key]:
                db["monitor"].change(key, visit.ticked("ignore_tls"))
                return visit.redirect(f"/edit/{key}", "Saved.")
            case ["monitors", key, "pause"]:
                return visit.back(f"{'Paused' if db['monitor'].flip(key, 'paused')['paused'] else 'Resumed'}.")
            case ["monitor" | "channel" as table, key, "delete"]:
                db[table].remove(key)
                return visit.redirect("/" if table == "monitor" else visit.referrer, "Deleted Successfully.")
            case ["maintenance" | "channel" as table]:
                db[table].add(form)
                return visit.back("Added Successfully.")
            case ["settings", *_, tab]:
                db["settings"].change("1", visit.ticked(*SWITCHES.get(tab, ())))
                return visit.back("Saved.")
        return None
