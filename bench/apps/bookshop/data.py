"""The bookshop's catalogue, people and past orders. Products are numbered in the order given."""

# login: (password, first name, last name). The address to sign in with is `email(login)`.
USERS = {
    "amara": ("violet-Meadow-64", "Amara", "Nwosu"),
    "felix": ("copper-Brook-27", "Felix", "Lang"),
    "rosa": ("silver-Orchard-19", "Rosa", "Marin"),
}
STAFF = "rosa"
ADDRESS = {"line1": "14 Mill Lane", "line4": "Leeds", "postcode": "LS1 4AB"}  # in each customer's address book
VOUCHER = "SPRING10"
CATEGORIES = ["Fiction", "Cookery", "Travel", "Science", "Stationery"]
# title, category, price, stock
PRODUCTS = [
    ("The Salt Orchard", "Fiction", "8.99", 24),
    ("The Salt Orchard: Collector's Edition", "Fiction", "29.00", 4),
    ("A Winter in Trieste", "Fiction", "9.49", 17),
    ("The Lamplighter's Daughter", "Fiction", "7.99", 31),
    ("Night Ferry", "Fiction", "6.99", 0),
    ("Paper Kingdoms", "Fiction", "10.99", 12),
    ("Bread at Home", "Cookery", "18.50", 43),
    ("One Pot Suppers", "Cookery", "14.25", 20),
    ("The Spice Drawer", "Cookery", "22.00", 9),
    ("Soups for All Seasons", "Cookery", "11.75", 15),
    ("Walking the Pyrenees", "Travel", "16.95", 8),
    ("Walking the Dolomites", "Travel", "17.95", 11),
    ("Lisbon on Foot", "Travel", "9.95", 26),
    ("Slow Trains of Europe", "Travel", "21.00", 14),
    ("A Short Guide to Tides", "Science", "12.40", 19),
    ("The Hidden Life of Moss", "Science", "15.60", 37),
    ("Counting the Stars", "Science", "13.80", 22),
    ("Why Bridges Stand", "Science", "19.20", 6),
    ("Dotted Notebook A5", "Stationery", "6.50", 80),
    ("Lined Notebook A5", "Stationery", "5.50", 95),
    ("Brass Bookmark", "Stationery", "3.25", 60),
    ("Fountain Pen", "Stationery", "24.00", 13),
    ("Reading Lamp", "Stationery", "27.50", 7),
]
# number: (customer, product, quantity, status)
ORDERS = {
    "90001": ("amara", "Bread at Home", 1, "Complete"),
    "90002": ("felix", "Fountain Pen", 2, "Pending"),
    "90003": ("amara", "Lisbon on Foot", 3, "Being processed"),
    "90004": ("felix", "Paper Kingdoms", 1, "Pending"),
}


def email(login: str) -> str:
    return f"{login}@mail.example"
