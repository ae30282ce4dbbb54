"""The shop's made-up records, with near-miss names on purpose. A row's primary key is its position, from 1."""

from collections.abc import Iterable
from datetime import date, timedelta

# username: (password, first name, last name, role, group)
USERS = {
    "morgan": ("tulip-Harbor-42", "Morgan", "Reyes", "superuser", ""),
    "priya": ("copper-Finch-77", "Priya", "Raman", "staff", "Support"),
    "dmitri": ("maple-Anchor-19", "Dmitri", "Volkov", "staff", "Warehouse"),
    "jsmith": ("slate-Meadow-58", "Jordan", "Smith", "none", ""),
    "jsmithson": ("amber-Canyon-31", "Jamie", "Smithson", "none", ""),
}
GROUPS = {
    "Support": ("view_customer", "view_order", "view_product"),
    "Support Leads": ("change_customer", "change_order", "view_product"),
    "Warehouse": ("view_order", "change_product"),
}
CATEGORIES = ("Kitchen", "Lighting", "Outdoor Lighting", "Textiles", "Furniture", "Garden")

# name: (email, phone, country, preferred)
SUPPLIERS = {
    "Nordlys Design": ("sales@nordlys.example", "+45 55 50 12 01", "DK", True),
    "Nordlys Trading": ("hello@nordlys-trading.example", "+45 55 50 77 40", "DK", False),
    "Casa Oliveira": ("vendas@oliveira.example", "+351 21 555 0142", "PT", True),
    "Kobayashi Works": ("export@kobayashi.example", "+81 3 5550 1988", "JP", False),
    "Brandt & Sohn": ("info@brandt.example", "+49 30 5550 2210", "DE", False),
    "Thistle Mills": ("orders@thistle.example", "+44 131 496 0377", "GB", False),
}

# name: (SKU, category, supplier, price, stock, published)
PRODUCTS = {
    "Acacia Serving Board": ("KI-101", "Kitchen", "Casa Oliveira", "27.00", 44, True),
    "Ash Bookcase": ("FU-501", "Furniture", "Brandt & Sohn", "240.00", 6, True),
    "Bamboo Steamer": ("KI-102", "Kitchen", "Kobayashi Works", "18.50", 71, True),
    "Brass Floor Lamp": ("LI-201", "Lighting", "Nordlys Design", "149.00", 12, True),
    "Brass Watering Can": ("GA-601", "Garden", "Thistle Mills", "42.00", 19, True),
    "Cast Iron Skillet": ("KI-103", "Kitchen", "Brandt & Sohn", "39.90", 53, True),
    "Cast Iron Skillet Lid": ("KI-104", "Kitchen", "Brandt & Sohn", "16.90", 28, True),
    "Cedar Planter": ("GA-602", "Garden", "Thistle Mills", "58.00", 0, False),
    "Ceramic Teapot": ("KI-105", "Kitchen", "Kobayashi Works", "34.00", 37, True),
    "Copper Kettle": ("KI-106", "Kitchen", "Casa Oliveira", "79.00", 15, True),
    "Cork Placemats": ("KI-107", "Kitchen", "Casa Oliveira", "14.00", 120, True),
    "Cotton Bath Mat": ("TE-401", "Textiles", "Casa Oliveira", "22.00", 64, True),
    "Enamel Mug": ("KI-108", "Kitchen", "Nordlys Trading", "9.50", 210, True),
    "Festoon String Lights": ("OL-301", "Outdoor Lighting", "Nordlys Trading", "45.00", 33, True),
    "Folding Garden Chair": ("GA-603", "Garden", "Brandt & Sohn", "66.00", 24, True),
    "Glass Pendant Light": ("LI-202", "Lighting", "Nordlys Design", "98.00", 9, True),
    "Herb Snips": ("GA-604", "Garden", "Kobayashi Works", "12.75", 88, True),
    "Jute Rug": ("TE-402", "Textiles", "Thistle Mills", "115.00", 11, False),
    "Linen Apron": ("TE-403", "Textiles", "Thistle Mills", "29.00", 47, True),
    "Linen Napkins": ("TE-404", "Textiles", "Thistle Mills", "19.00", 95, True),
    "Linen Tablecloth": ("TE-405", "Textiles", "Thistle Mills", "54.00", 26, True),
    "Marble Mortar": ("KI-109", "Kitchen", "Casa Oliveira", "31.00", 18, True),
    "Oak Desk Lamp": ("LI-203", "Lighting", "Nordlys Design", "72.00", 21, True),
    "Oak Side Table": ("FU-502", "Furniture", "Brandt & Sohn", "135.00", 8, True),
    "Paper Lantern": ("LI-204", "Lighting", "Kobayashi Works", "24.00", 58, False),
    "Rattan Stool": ("FU-503", "Furniture", "Nordlys Trading", "61.00", 14, True),
    "Solar Path Lamp": ("OL-302", "Outdoor Lighting", "Nordlys Trading", "17.25", 140, True),
    "Stoneware Bowl": ("KI-110", "Kitchen", "Casa Oliveira", "13.00", 162, True),
    "Stoneware Bowl Set": ("KI-111", "Kitchen", "Casa Oliveira", "46.00", 39, True),
    "Terracotta Pot": ("GA-605", "Garden", "Casa Oliveira", "11.00", 176, True),
    "Walnut Desk": ("FU-504", "Furniture", "Brandt & Sohn", "420.00", 3, True),
    "Walnut Desk Lamp": ("LI-205", "Lighting", "Nordlys Design", "84.00", 17, True),
    "Walnut Desk Lamp XL": ("LI-206", "Lighting", "Nordlys Design", "109.00", 5, True),
    "Wool Throw": ("TE-406", "Textiles", "Thistle Mills", "89.00", 137, True),
    "Wool Throw Pillow": ("TE-407", "Textiles", "Thistle Mills", "36.00", 52, True),
}

# name: (city, tier, newsletter)
CUSTOMERS = {
    "Aisha Bello": ("Leeds", "gold", True),
    "Anna Lindqvist": ("Malmö", "silver", True),
    "Anna Lindgren": ("Uppsala", "standard", False),
    "Ben Carter": ("Bristol", "standard", False),
    "Camille Roux": ("Lyon", "gold", True),
    "Chen Wei": ("Manchester", "silver", False),
    "Daniel Okafor": ("London", "standard", True),
    "Daniela Okafor": ("London", "gold", True),
    "Elif Demir": ("Berlin", "standard", False),
    "Farid Haddad": ("Marseille", "silver", True),
    "Grace Whitfield": ("York", "standard", True),
    "Hannah Meyer": ("Hamburg", "standard", False),
    "Hannah Meier": ("Zurich", "silver", True),
    "Ines Carvalho": ("Porto", "gold", False),
    "Jonas Berg": ("Oslo", "standard", False),
    "Keiko Tanaka": ("Dublin", "silver", True),
    "Liam Gallagher-Ross": ("Glasgow", "standard", False),
    "Marta Kowalska": ("Gdansk", "standard", True),
    "Noah Fischer": ("Vienna", "gold", False),
    "Olivia Brandt": ("Bremen", "standard", True),
    "Pablo Serrano": ("Valencia", "silver", False),
    "Rosa Marchetti": ("Turin", "standard", True),
    "Samir Patel": ("Leicester", "gold", True),
    "Tomas Novak": ("Brno", "standard", True),
    "Tomas Novotny": ("Prague", "standard", True),
    "Victor Hale": ("Cardiff", "standard", False),
    "Yara Mansour": ("Antwerp", "silver", True),
    "Zoe Adler": ("Bristol", "standard", False),
}

# reference: (customer, product, quantity, status, placed on). The last few customers have no orders.
ORDERS = {
    f"ORD-{1001 + n}": (
        list(CUSTOMERS)[n * 5 % 23],
        list(PRODUCTS)[n * 3 % 35],
        1 + n % 4,
        ("shipped", "paid", "shipped", "pending", "cancelled")[n % 5],
        date(2025, 1, 6) + timedelta(days=4 * n),
    )
    for n in range(48)
}


def pk(rows: Iterable[str], name: str) -> int:
    return list(rows).index(name) + 1
