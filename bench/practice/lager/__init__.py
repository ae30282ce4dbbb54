"""A generated admin, in German: every table gets the same list, sorting, bulk delete, form and confirmation page."""

import re
from typing import ClassVar

from bench.practice.kit.site import Site
from bench.practice.kit.tables import Row
from bench.practice.kit.visit import Reply, Visit

REQUIRED = {"artikel": ("Bezeichnung", "Preis"), "kunden": ("Firma", "Ort"), "lieferanten": ("Name",)}
FORMATS = {
    "Preis": (r"\d+([.,]\d\d?)?", "Bitte eine Zahl eingeben."),
    "Bestand": (r"\d+", "Bitte eine ganze Zahl eingeben."),
    "E-Mail": (r"(\S+@\S+\.\w+)?", "Keine gültige E-Mail-Adresse."),
}


class Lager(Site):
    name = "lager"
    language = "de"
    login: ClassVar = {"username": "verwaltung", "password": "birke-Anker-362"}
    walled = True

    def show(self, visit: Visit) -> Reply | None:
        match visit.route:
            case []:
                return visit.page("start")
            case ["system", "firma" | "protokoll" as name]:
                return visit.page(name)
            case [model] if model in REQUIRED:
                table = visit.db[model]
                rows = visit.filtered(table.search(visit.query.get("suche", ""), *table.defaults), *table.defaults)
                if (column := visit.query.get("sort", "")) in table.defaults:
                    rows.sort(key=lambda row: row[column].rjust(9) if row[column][:1].isdigit() else row[column])
                return visit.paged("liste", rows, 10, model=model)
            case [model, key, "anzeigen" | "bearbeiten" | "loeschen" as name] if model in REQUIRED:
                return visit.page(name, model=model, item=visit.db[model].row(key), required=REQUIRED[model])
            case [model, "neu"] if model in REQUIRED:
                return visit.page("bearbeiten", model=model, item=visit.db[model].defaults, required=REQUIRED[model])
        return None

    def act(self, visit: Visit) -> Reply | None:
        match visit.route:
            case ["system", "firma"]:
                visit.db["firma"].change("1", visit.form)
                return visit.back("Die Einstellungen wurden übernommen.")
            case [_] if visit.blank("aktion", "auswahl"):
                return visit.back("Bitte eine Aktion und mindestens einen Eintrag wählen.")
            case [model] if model in REQUIRED:
                removed = [visit.db[model].remove(key) for key in visit.form["auswahl"].split(",")]
                return visit.back(f"{len(removed)} Einträge wurden gelöscht.")
            case [model, key, "loeschen"] if model in REQUIRED:
                visit.db[model].remove(key)
                return visit.redirect(f"/{model}", "Der Eintrag wurde gelöscht.")
            case [model, key, *_] if model in REQUIRED:
                return _save(visit, model, key)
        return None


def _save(visit: Visit, model: str, key: str) -> Reply:
    item: Row = visit.ticked("Aktiv")
    errors = {
        name: text for name, (shape, text) in FORMATS.items() if name in item and not re.fullmatch(shape, item[name])
    }
    errors |= dict.fromkeys(visit.blank(*REQUIRED[model]), "Dieses Feld ist erforderlich.")
    if errors:
        return visit.page("bearbeiten", model=model, item=item, errors=errors, required=REQUIRED[model])
    if "Preis" in item:
        item["Preis"] = f"{float(item['Preis'].replace(',', '.')):.2f}".replace(".", ",")
    saved = visit.db[model].add(item) if key == "neu" else visit.db[model].change(key, item)
    onward = {"neu": "/neu", "weiter": f"/{saved['id']}/bearbeiten"}.get(item.get("danach", ""), "")
    return visit.redirect(f"/{model}{onward}", "Der Eintrag wurde erfolgreich gespeichert.")
