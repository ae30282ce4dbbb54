"""Pages that a flow is saved on, and the ways in which they then change."""

from tests.support.site import page

GOAL = "Register a member"
ADA = {"name": "Ada Byron", "email": "ada@example.test", "city": "Porto"}
GRACE = {"name": "Grace Hopper", "email": "grace@example.test", "city": "Arlington"}
REGISTERED = page("Thank you", "<p role=status>The member has been registered.</p>")
FIELDS = {"name": "Name", "email": "Email", "city": "City"}


def form(fields=FIELDS, extra="", button="Register", action="/register", style="a", before=""):
    inputs = "".join(
        f'<div class="{style}-row"><label>{label} <input class="{style}" id="{style}-{name}" name={name}></label></div>'
        for name, label in fields.items()
    )
    return f'{before}<form method=post action={action}>{inputs}{extra}<button class="{style}">{button}</button></form>'


def registration(site, **options):
    return site.serve({"/": page("Members", form(**options)), "POST /register": REGISTERED})


def people(site, names):
    def row(name):
        button = f'<form method=post action=/delete><button name=who value="{name}">Delete</button></form>'
        return f"<tr><td>{name}<td>Member<td>{button}"

    listing = page("People", f"<table><tr><th>Name<th>Role<th>Actions{''.join(map(row, names))}</table>")
    return site.serve({"/": listing, "POST /delete": page("People", "<p role=status>The person has been deleted.</p>")})


def calendar(site):
    picker = """<label>Visit date <input id=visit name=visit readonly aria-haspopup=dialog></label>
    <div id=box role=dialog aria-label=Calendar hidden><button type=button id=on aria-label="Next month">›</button>
    <div id=days></div></div><script>
    let month = 0;
    const draw = () => days.innerHTML = Array.from({length: 28}, (_, at) => {
      const day = new Date(2031, month, at + 1).toLocaleDateString("en-US", {dateStyle: "long"});
      return `<button type=button aria-label="${day}">${at + 1}</button>`;
    }).join("");
    visit.onclick = () => { box.hidden = false; draw() };
    on.onclick = () => { month++; draw() };
    days.onclick = event => { visit.value = event.target.ariaLabel; box.hidden = true };
    </script>"""
    booking = page("Book a visit", f"<form method=post action=/book>{picker}<button>Book visit</button></form>")
    return site.serve({"/": booking, "POST /book": page("Booked", "<p role=status>Your visit has been booked.</p>")})
