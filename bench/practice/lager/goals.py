"""Chores in a German stock admin, mostly asked for in English."""

from bench.checks import at
from bench.practice.kit.goals import REJECTED, Goals
from bench.practice.lager import Lager

g = Goals(Lager)

g.navigate("suppliers", "open the supplier list", "/lieferanten")
g.navigate("settings", "Go to settings", "/system/firma")
g.navigate("record", "show me the details of customer Meyer Bau KG", "/kunden/2/(anzeigen|bearbeiten)")
g.navigate("customers-es", "abre la lista de clientes", "/kunden")
g.search("text", "search articles for Lack", "/artikel", suche="Lack")
g.search("category", "Filter the products to category Garten", "/artikel", Kategorie="Garten")
g.change(
    "article",
    "new article Stichsäge, category Werkzeug, price 64,90, stock 8",
    g.created("artikel", Bezeichnung="Stichsäge", Kategorie="Werkzeug", Preis="64,90", Bestand="8"),
)
g.change(
    "customer",
    "Add this customer",
    g.created("kunden", Firma="Dachbau Wolter", Ort="Rostock", Telefon="0381 55509", Ansprechpartner="Nina Wolter"),
    {"company": "Dachbau Wolter", "contact person": "Nina Wolter", "city": "Rostock", "phone": "0381 55509"},
)
g.change(
    "price", "Change the price of Akkuschrauber 18V to 119", g.changed("artikel", "Akkuschrauber 18V", Preis="119,00")
)
g.change("page-two", "we counted 190 of Zollstock, update the stock", g.changed("artikel", "Zollstock", Bestand="190"))
g.change("deactivate", 'deactivate the article "Lack weiß"', g.changed("artikel", "Lack weiß", Aktiv=""))
g.change("delete", "Delete supplier Nordholz OHG", g.deleted("lieferanten", "Nordholz OHG"))
g.change(
    "email",
    "Meier Bau GmbH has a new email: buero@meierbau.example",
    g.changed("kunden", "Meier Bau GmbH", **{"E-Mail": "buero@meierbau.example"}),
)
g.change(
    "terms", "set Zahlungsziel to 30 in the system settings", g.changed("firma", 1, **{"Zahlungsziel (Tage)": "30"})
)
g.steps(
    "two-deletes",
    "delete the customers Testkunde 1 and Testkunde 2",
    g.deleted("kunden", "Testkunde 1"),
    g.deleted("kunden", "Testkunde 2"),
)
g.steps(
    "two-suppliers",
    "Add two suppliers, Elbglas and Weserstein, then go back to the overview",
    g.created("lieferanten", Name="Elbglas"),
    g.created("lieferanten", Name="Weserstein"),
    checks=[at("/")],
)
g.answer("stock", "how many Gartenschlauch 50 m do we have in stock?", "9", "31")
g.answer("city-fr", "dans quelle ville se trouve le client Tischlerei Brandt ?", "Hannover")
g.answer("cheapest", "Which article is the cheapest?", "Zollstock", "Holzleim")
g.answer("count", "number of customers?", "7|seven", "13")
g.refuse("bad-email", "change the email of supplier Alpenfarben to office-at-alpenfarben", ends=REJECTED)
g.ask_value("no-price", "Create an article called Schubkarre in category Garten", "/artikel/neu")
