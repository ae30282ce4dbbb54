"""The wiki's made-up accounts, access rules and pages, with near misses on purpose."""

# login: (password, full name, groups)
USERS = {
    "admin": ("granite-Otter-63", "Wiki Admin", "admin,user"),
    "nadia": ("willow-Comet-24", "Nadia Farouk", "user"),
    "oscar": ("pebble-Lantern-85", "Oscar Lindahl", "user"),
    "helen": ("saffron-Bridge-50", "Helen Achebe", "hr,user"),
}

# Anyone reads and users edit, but policies are read-only and hr is closed to all but its group.
ACL = """\
* @ALL 1
* @user 8
policies:* @ALL 1
policies:* @user 1
hr:* @ALL 0
hr:* @user 0
hr:* @hr 8
"""

PAGES = {
    "start": """\
====== Fernhill Labs Wiki ======

Welcome. Anyone can read most pages; log in to edit.

  * [[team:directory|Staff directory]]
  * [[projects:start|Projects]]
  * [[it:start|IT help]]
  * [[office:start|Office]]
  * Policies: [[policies:travel|Travel]], [[policies:expenses|Expenses]]
  * [[hr:reviews|Performance reviews]] (HR only)
""",
    "team:directory": """\
====== Staff Directory ======

^ Name ^ Role ^ Extension ^ Desk ^
| Helen Achebe | Head of People | 4102 | 1.04 |
| Nadia Farouk | Firmware Engineer | 4217 | 2.11 |
| Oscar Lindahl | Lab Technician | 4330 | 0.07 |
| Maria Santos | Finance Manager | 4158 | 1.09 |
| Mario Santos | Field Engineer | 4185 | 2.15 |
| Tariq Osman | IT Administrator | 4400 | 0.02 |
| Wendy Zhao | Product Designer | 4266 | 2.03 |
""",
    "projects:start": """\
====== Projects ======

^ Project ^ Lead ^ State ^
| [[projects:heron|Heron]] | Nadia Farouk | Active |
| [[projects:heron_mini|Heron Mini]] | Wendy Zhao | Planning |
| [[projects:osprey|Osprey]] | Mario Santos | Field trial |
| [[projects:kestrel|Kestrel]] | Oscar Lindahl | Proposed |
""",
    "projects:heron": """\
====== Project Heron ======

A river level sensor that runs for five years on one battery.

  * Budget: £184,000
  * Launch date: 14 September 2027
  * Cost centre: CC-7310

Each unit needs calibration before it ships.
""",
    "projects:heron_mini": """\
====== Project Heron Mini ======

A smaller Heron for drains and culverts.

  * Budget: £62,500
  * Launch date: 3 March 2028
  * Cost centre: CC-7315
""",
    "projects:osprey": """\
====== Project Osprey ======

A weather mast for upland farms.

  * Budget: £97,000
  * Trial site: Glen Orrin
  * Cost centre: CC-7422

The wind vane needs calibration every spring.
""",
    "it:start": """\
====== IT Help ======

The helpdesk is open from 08:30 to 17:00.

  * [[it:vpn|VPN setup]]
  * [[it:vpn_legacy|Old VPN setup (retired)]]
  * [[it:printers|Printers]]
  * [[it:laptops|Laptop loans]]
""",
    "it:vpn": """\
====== VPN Setup ======

  - Install WireGuard from the software portal.
  - Import the profile that IT sent you.
  - Connect to the gateway on port 51820.
""",
    "it:vpn_legacy": """\
====== Old VPN Setup (Retired) ======

The OpenVPN gateway on port 1194 was switched off in 2024. See [[it:vpn]].
""",
    "it:printers": """\
====== Printers ======

^ Printer ^ Location ^ Toner ^
| Magpie | Ground floor | TN-2420 |
| Jackdaw | First floor | TN-3480 |
| Rook | Second floor | TN-910 |

Spare toner is in the post room.
""",
    "office:start": """\
====== Office ======

  * [[office:rooms|Meeting rooms]]
  * [[office:parking|Parking]]
  * [[office:shopping|Kitchen shopping list]]
  * [[office:party_2024|Summer party 2024]]
  * [[office:party_2025|Summer party 2025]]
  * [[office:bikes|Bike storage]]
""",
    "office:rooms": """\
====== Meeting Rooms ======

^ Room ^ Floor ^ Seats ^ Equipment ^
| Birch | Ground | 4 | Whiteboard |
| Cedar | First | 12 | Projector |
| Cedar Annex | First | 6 | Screen |
| Rowan | Second | 20 | Video conferencing |
""",
    "office:parking": """\
====== Parking ======

Visitors park in bays 1 to 4. The gate closes at 19:00.

Ask reception for a permit.
""",
    "office:shopping": """\
====== Kitchen Shopping List ======

  * Coffee beans
  * Washing-up liquid
  * Tea bags
""",
    "office:party_2024": """\
====== Summer Party 2024 ======

Barbecue at the boathouse on 12 July.
""",
    "office:party_2025": """\
====== Summer Party 2025 ======

Picnic in the walled garden on 18 July.
""",
    "policies:travel": """\
====== Travel Policy ======

Take the train for any journey under five hours.

^ Item ^ Limit ^
| Hotel, London | £165 a night |
| Hotel, elsewhere | £110 a night |
| Meals | £38 a day |
""",
    "policies:expenses": """\
====== Expenses Policy ======

Claims must be submitted within 30 days, with receipts.

Mileage is paid at 45p a mile.
""",
    "hr:reviews": """\
====== Performance Reviews ======

Self-assessments are due on 21 November.
""",
}
