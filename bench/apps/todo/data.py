"""A household's list, with near misses on purpose."""

# title: completed
TODOS = {
    "Buy milk": False,
    "Buy oat milk for Sam": False,
    "Renew passport": True,
    "Call the dentist on 555-0142": False,
    "Pay electricity bill": False,
    "Pay water bill": True,
    "Book train to Leeds for 14 March": False,
    "Return library books": True,
    "Water the plants": False,
    "Email Priya the slides": False,
}
