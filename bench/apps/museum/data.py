"""The museum's pages, people and redirects."""

# login: (password, first name, last name, group). The one without a group is an administrator.
USERS = {
    "helen": ("granite-Willow-83", "Helen", "Achebe", ""),
    "marco": ("linen-Falcon-25", "Marco", "Ferri", "Editors"),
    "sunita": ("coral-Thistle-57", "Sunita", "Rao", "Moderators"),
    "owen": ("birch-Compass-12", "Owen", "Price", "Editors"),
}
# name: (job, phone)
CONTACTS = {
    "Clara Voss": ("Curator of maps", "555-0311"),
    "Clara Voigt": ("Press officer", "555-0348"),
    "Idris Bello": ("Head of learning", "555-0372"),
    "Mei Tanaka": ("Volunteer coordinator", "555-0395"),
}
# title: (parent, summary, live). Parents come first.
PAGES = {
    "Visit": ("Home", "Plan your day with us.", True),
    "Opening hours": ("Visit", "Open Tuesday to Sunday from 10:00 to 17:30.", True),
    "Tickets": ("Visit", "Adults pay 12 pounds. Children go free.", True),
    "Getting here": ("Visit", "Take bus 46 to Custom House Quay.", True),
    "Exhibitions": ("Home", "What is on now and next.", True),
    "Maps of the North Sea": ("Exhibitions", "Four centuries of charts.", True),
    "Maps of the Baltic": ("Exhibitions", "Trade routes of the Hansa.", False),
    "Lighthouse Keepers": ("Exhibitions", "Life at the edge of the land.", True),
    "News": ("Home", "The latest from the museum.", True),
    "Roof repairs finished": ("News", "The east gallery is dry again.", True),
    "Summer fair 2025": ("News", "Stalls, music and boat trips.", True),
    "Summer fair 2026": ("News", "The fair returns to the quay.", True),
    "New cafe menu": ("News", "Now with breakfast.", False),
    "About us": ("Home", "Founded in 1911 by the harbour pilots.", True),
}
REDIRECTS = {"/hours": "https://museum.example/visit/opening-hours/", "/shop": "https://gifts.example/harbour"}
