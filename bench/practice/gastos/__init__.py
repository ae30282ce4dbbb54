"""Shared expenses, in Spanish: a form in a modal, a box to tick for each person, icons with titles, and flashes."""

import re
from collections import Counter
from typing import Literal

from bench.practice.kit.site import Site
from bench.practice.kit.tables import Row
from bench.practice.kit.visit import Reply, Visit


class Gastos(Site):
    name = "gastos"
    language = "es"

    def show(self, visit: Visit) -> Reply | None:
        expenses = visit.db["expense"]
        match visit.route:
            case []:
                found = visit.filtered(expenses.search(visit.query.get("q", ""), "what"), "payer")
                return visit.paged("gastos", sorted(found, key=lambda row: row["date"], reverse=True), 8)
            case ["gastos", key, "editar"]:
                return visit.page("editar", item=expenses.row(key))
            case ["saldos"]:
                return visit.page("saldos", paid=_totals(visit, "payer"), spent=_totals(visit, "shared"))
            case ["participantes" | "ajustes" | "ayuda" as name]:
                return visit.page(name)
        return None

    def act(self, visit: Visit) -> Reply | None:
        db = visit.db
        match visit.route:
            case ["gastos", key, "editar"]:
                return _save(visit, key)
            case ["gastos", "nuevo"]:
                return _save(visit, None)
            case ["gastos", key, "eliminar"]:
                db["expense"].remove(key)
                return visit.back("El gasto ha sido eliminado")
            case ["participantes"]:
                return visit.back(f"Se ha añadido a {db['member'].add(visit.form)['name']}")
            case ["participantes", key, "quitar"]:
                name = db["member"].row(key)["name"]
                if db["expense"].search(name, "payer", "shared"):
                    return visit.page("participantes", error=f"No se puede quitar a {name}: tiene gastos pendientes.")
                db["member"].remove(key)
                return visit.redirect("/participantes", f"{name} ya no participa en el grupo")
            case ["ajustes"]:
                db["group"].change("1", visit.ticked("reminders"))
                return visit.back("Ajustes guardados")
        return None


def _save(visit: Visit, key: str | None) -> Reply:
    item: Row = {"shared": ""} | visit.form
    if visit.blank("what", "shared") or not re.fullmatch(r"\d+([.,]\d\d?)?", item["amount"]):
        error = "Revisa el formulario: hacen falta un concepto, un importe numérico y al menos un participante."
        return visit.page("editar", item=item, error=error)
    item["amount"] = f"{float(item['amount'].replace(',', '.')):.2f}"
    if key:
        visit.db["expense"].change(key, item)
        return visit.redirect("/", "El gasto ha sido modificado")
    visit.db["expense"].add(item)
    return visit.redirect("/?otro=1" if "otro" in item else "/", "El gasto ha sido añadido")


def _totals(visit: Visit, column: Literal["payer", "shared"]) -> Counter[str]:
    """Cents by person."""
    totals: Counter[str] = Counter()
    for expense in visit.db["expense"]:
        names = expense[column].split(",")
        totals.update(dict.fromkeys(names, round(float(expense["amount"]) * 100 / len(names))))
    return totals
