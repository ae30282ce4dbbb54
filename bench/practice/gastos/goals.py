"""Chores in a Spanish expense tracker, mostly asked for in English."""

from bench.checks import at
from bench.practice.gastos import Gastos
from bench.practice.kit.goals import Goals, listing
from bench.practice.kit.tables import day

g = Goals(Gastos)

g.navigate("balances", "show the balances", "/saldos")
g.navigate("settings", "Open the group settings", "/ajustes")
g.navigate("people-es", "quiero ver quién está en el grupo", "/participantes")
g.navigate("help", "where's the help page? open it", "/ayuda")
g.search("text", "search the expenses for luz", "/", q="luz")
g.search("payer", "Only list what Mario paid for", "/", payer="Mario")
g.change(
    "add-es",
    "apunta un gasto: Butano, 18,50, pagó Andrés",
    g.created("expense", what="Butano", amount="18.50", payer="Andrés"),
)
g.change(
    "add-values",
    "Log an expense",
    g.created("expense", what="Fontanero", amount="60.00", payer="María", date="2026-12-30"),
    {"description": "Fontanero", "amount": "60", "paid by": "María", "date": "2026-12-30"},
)
g.change(
    "add-except",
    'Add "Pizzas", 27 euros, paid by Mario yesterday, for everyone except Andrés',
    g.created(
        "expense", what="Pizzas", amount="27.00", payer="Mario", date=day(-1), shared=listing("Lucía", "Mario", "María")
    ),
)
g.change(
    "amount", "Luz noviembre was actually 74.20, fix the amount", g.changed("expense", "Luz noviembre", amount="74.20")
)
g.change("delete", "delete the Cena japonesa expense", g.deleted("expense", "Cena japonesa"))
g.change("payer-page-two", "Change who paid for Cerrajero to Mario", g.changed("expense", "Cerrajero", payer="Mario"))
g.change("member", "add Inés to the group", g.created("member", name="Inés"))
g.change("reminders", "Turn off the weekly reminders please", g.changed("group", 1, reminders=""))
g.steps(
    "swap-member",
    "Remove Pablo from the participants and add Paula",
    g.deleted("member", "Pablo"),
    g.created("member", name="Paula"),
)
g.steps(
    "rename-then-look",
    'rename the group to "Piso Malasaña", then show me the balances',
    g.changed("group", 1, name="Piso Malasaña"),
    checks=[at("/saldos")],
)
g.answer("cost", "how much was the Aspiradora?", "149(,00)?")
g.answer("who", "Who paid for Taxi aeropuerto?", "Andrés", "María")
g.answer("total-es", "¿cuánto ha pagado Mario en total?", "356,60")
g.answer("contact", "what's the group's contact email", r"piso@correo\.example")
g.refuse("has-debts", "remove Mario from the group")
g.ask_value("no-amount", "add an expense Bombillas paid by Lucía", "^/")
