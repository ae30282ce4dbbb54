import csv
import io
import json
from datetime import date
from pathlib import Path

import pytest
from pydantic import BaseModel

from jevelin import UsageError
from tests.support.cli import jevelin
from tests.support.site import page

NAV = "<nav><a href=/>Home</a> <a href=/about>About</a></nav>"
PRODUCT = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "price": {"type": "number"}},
    "required": ["name", "price"],
}
GOODS = [("Trail bottle", "$24.50"), ("Tent", "$1,299"), ("Camp mug", "8,90 €")]
RECORDS = [{"name": "Trail bottle", "price": 24.5}, {"name": "Tent", "price": 1299}, {"name": "Camp mug", "price": 8.9}]


def table(rows, head=("Name", "Price")):
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"<table><tr>{''.join(f'<th>{title}' for title in head)}{body}</table>"


def each(template):
    return "".join(template.format(*good) for good in GOODS)


def test_main_text_leaves_out_the_frame_and_what_is_hidden(site, agent):
    paragraphs = [
        f"Paragraph {n} tells at some length how the {n}th lighthouse on this coast was built." for n in range(5)
    ]
    article = "".join(f"<p>{text}</p>" for text in paragraphs) + "<p style=display:none>A hidden sentence is here.</p>"
    body = f"{NAV}<article><h2>History</h2>{article}</article><div class=sidebar><a href=/x>Cheap flights</a></div>"
    found = agent.extract(site.serve({"/": page("Lighthouses", body + "<footer>All rights reserved</footer>")}))
    assert [item["text"] for item in found.items] == ["Lighthouses", "History", *paragraphs]
    assert found.to_markdown().startswith("# Lighthouses\n\n## History\n\nParagraph 0")


def test_a_menu_that_is_laid_out_as_a_table_is_no_table(site, agent):
    menu = "<nav><table><tr><td><a href=/a>Orders</a><td><a href=/b>Add</a></table></nav>"
    [found] = agent.extract(site.serve({"/": page("Shop", menu + table(GOODS))}), what="tables").items
    assert found["rows"] == [list(good) for good in GOODS]


def test_links_controls_tables_and_lines_of_the_open_page(site, agent):
    fields = "<label>Password <input type=password value=hunter22></label>"
    url = site.serve({"/": page("Shop", NAV + NAV + table(GOODS) + fields + "<p>Returns take 30 days.</p>")})
    assert agent.extract(url, what="links").items == [
        {"text": "Home", "url": url},
        {"text": "About", "url": url + "about"},
    ]
    [found] = agent.extract(what="tables").items
    assert (found["columns"], found["rows"]) == (["Name", "Price"], [list(good) for good in GOODS])
    controls = agent.extract(what="controls").to_json()
    assert "Password" in controls and "hunter22" not in controls
    assert agent.extract(about="returns").items == [{"text": "Returns take 30 days."}]


@pytest.mark.parametrize(
    "body",
    [
        table([(price, name) for name, price in GOODS], ("Unit price", "Name")),
        each("<div><h3>{}</h3><p>A fine thing to own.</p><p>{}</p><button>Add to cart</button></div>"),
        each("<div><div><a href=/p>{}</a></div><div>Price: {}</div></div>"),
        each("<li>{} {} <button>Add to cart</button></li>"),
        each("<dl><dt>Name<dd>{}<dt>Cost<dd>{}</dl>"),
    ],
)
def test_records_from_tables_cards_and_lists(site, agent, body):
    url = site.serve({"/": page("Shop", f"{NAV}<p>Free delivery over $50.</p>{body}<p>Prices include tax.</p>")})
    assert agent.extract(url, schema=PRODUCT).items == RECORDS


def test_a_detail_page_gives_one_pydantic_record(site, agent):
    class Book(BaseModel):
        title: str
        author: str
        published: date
        in_stock: bool
        pages: int | None = None

    body = "<p>by Frank Herbert</p><table><tr><th>Published<td>August 1, 1965<tr><th>In stock<td>No</table>"
    found = agent.extract(site.serve({"/": page("Dune", body)}), schema=Book)
    assert found.items == [Book(title="Dune", author="Frank Herbert", published=date(1965, 8, 1), in_stock=False)]
    assert json.loads(found.to_json())["items"][0]["published"] == "1965-08-01"


def test_next_page_is_followed_up_to_the_limit_and_never_in_a_circle(site, agent):
    def listing(request):
        at = int(request.query.get("p", 0))
        return page("Shop", table(GOODS[at : at + 1]) + f"<a href=?p={(at + 1) % 3}>Next ›</a>")

    url = site.serve({"/": listing}) + "?p=0"
    two = agent.extract(url, schema=PRODUCT, pages=2)
    assert (two.items, two.more, len(site.requests)) == (RECORDS[:2], True, 2)
    everything = agent.extract(url, what="tables", pages=10)
    assert ([table["rows"] for table in everything.items], everything.more) == ([[list(g) for g in GOODS]], False)


def test_load_more_adds_each_row_once_and_a_next_that_submits_is_left_alone(site, agent):
    more = "document.querySelector('tbody').insertRow().innerHTML = '<td>Camp mug<td>8,90 €'; this.remove()"
    body = table(GOODS[:2]) + f'<button onclick="{more}">Load more</button>'
    url = site.serve({"/": page("Shop", body + "<form method=post><input name=x><button>Next</button></form>")})
    assert (agent.extract(url, schema=PRODUCT, pages=5).items, site.posted()) == (RECORDS, [])


def test_a_cell_never_becomes_a_formula_or_markup(site, chrome):
    cells = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "-5", "![x](y) &lt;b&gt;|"]
    url = site.serve({"/": page("Sheet", table([(cell, "x") for cell in cells], ("=Name", "Price")))})
    command = ["extract", url, "--what", "tables", "--cdp", chrome.address]
    assert jevelin(*command, "--out", "rows.csv").code == 0
    firsts = [row[0] for row in csv.reader(io.StringIO(Path("rows.csv").read_text()))]
    assert firsts == ["'=Name", "'=1+1", "'+SUM(A1)", "'-2+3", "'@cmd", "-5", "![x](y) <b>|"]
    assert r"| !\[x\](y) \<b\>\| | x |" in jevelin(*command).stdout


@pytest.mark.parametrize(
    "wrong",
    [
        {"what": "pictures"},
        {"what": "links", "about": "prices"},
        {"pages": 0},
        {"schema": {"type": "objekt"}},
        {"schema": {"type": "object"}},
        {"schema": [1]},
    ],
)
def test_a_bad_request_is_wrong_usage(site, agent, wrong):
    with pytest.raises(UsageError):
        agent.extract(site.url, **wrong)
    assert site.requests == []


def test_a_missing_page_is_an_error(site, chrome):
    ended = jevelin("extract", site.url + "/gone", "--cdp", chrome.address)
    assert (ended.code, ended.stdout) == (4, "") and "404" in ended.stderr
