"""Fills records from a page. A value is taken by its label or, where it has none, by its shape; never made up."""

import re
from typing import Any

from jevelin.core.goals.ordering import number_in
from jevelin.core.language import lexicon
from jevelin.core.language.dates import DATE, find_date
from jevelin.core.language.words import Bag, key_set, keys
from jevelin.core.pages.excerpt import content_keys
from jevelin.core.pages.page import Page
from jevelin.reading.blocks import Block, Cutter
from jevelin.reading.extraction import Row
from jevelin.reading.schema import Property, Schema

_AMOUNT = r"\d(?:[\d,.]*\d)?"
_MONEY = rf"[$€£¥₹] ?{_AMOUNT}|{_AMOUNT} ?(?:[€£]|USD|EUR|GBP)"
_SHAPES = [
    (key_set("price cost total amount"), _MONEY),
    (key_set("email mail"), r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    (key_set("date published posted updated"), DATE),
    (key_set("year"), r"\b(?:1[5-9]|2[01])\d\d\b"),
    (key_set("phone telephone"), r"\+?\d[\d ()-]{6,}\d"),
    (key_set("rating stars score"), rf"(?i){_AMOUNT}(?= ?(?:/ ?\d|out of|stars?|★))"),
    (key_set("author"), r"(?<=\b[Bb]y )[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*)*"),
]
_ADDRESS, _NAME = key_set("url link href"), key_set("name title heading headline product item")
_PROSE = key_set("description summary text body excerpt snippet quote")
_NO = re.compile(r"(?i)\b(no|not|false|off|out of|sold out|unavailable)\b|^[0✗✘×]$")
_YES = re.compile(r"(?i)\b(yes|true|on|in stock|available)\b|^[1✓✔]$")
_LEAST_FIT = 0.5


def _fit(prop: Property, label: str) -> float:
    theirs = content_keys(label) or key_set(label)

    def fit(ours: frozenset[str]) -> float:
        shared = sum(1.0 if key in theirs else 0.9 * bool(lexicon.kin(key) & theirs) for key in ours)
        return 2 * shared / (len(ours) + len(theirs)) if ours and theirs else 0.0

    return max(fit(content_keys(text) or key_set(text)) for text in prop.labels)


def _converted(prop: Property, text: str) -> Any:
    if prop.allowed:
        return max((o for o in prop.allowed if Bag([text]).has(keys(str(o)))), key=lambda o: len(str(o)), default=None)
    match prop.type:
        case "number":
            return number_in(text)
        case "integer":
            return int(number) if (number := number_in(text)) is not None and number.is_integer() else None
        case "boolean":
            return False if _NO.search(text) else True if _YES.search(text) else None
        case "array":
            return [part.strip() for part in text.split(",") if part.strip()]
    return (day.isoformat() if (day := find_date(text)) else None) if prop.format == "date" else text or None


def _unlabelled(prop: Property, block: Block) -> str:
    name = key_set(prop.labels[0]) | key_set(prop.format)
    if name & _ADDRESS or prop.format == "uri":
        return block.links[0].href if block.links else ""
    for shape in (shape for words, shape in _SHAPES if words & name):
        return next((found[0] for text in block.loose if (found := re.search(shape, text))), "")
    if name <= _NAME and block.loose:
        return re.sub(_MONEY, "", block.loose[0]).strip(" ,:")
    if name & _PROSE:
        return max((text for text in block.loose[1:] if " " in text), key=len, default="")
    if prop.type in ("number", "integer"):  # "12 reviews"
        counts = (found for text in block.loose for found in re.finditer(rf"({_AMOUNT}) (\w+)", text))
        return next((found[1] for found in counts if key_set(found[2]) & name), "")
    telling = content_keys(prop.labels[0])
    fitting = (t for t in block.loose if prop.allowed or (prop.type == "boolean" and telling & key_set(t)))
    return next((text for text in fitting if _converted(prop, text) is not None), "")


def _values(schema: Schema, block: Block) -> Row:
    pairs = [(_fit(prop, label), prop.name, label) for prop in schema.properties for label in block.labelled]
    labels: dict[str, str] = {}
    for fit, name, label in sorted(pairs, key=lambda pair: -pair[0]):
        if fit >= _LEAST_FIT and name not in labels and label not in labels.values():
            labels[name] = label
    values = {}
    for prop in schema.properties:
        text = block.labelled[labels[prop.name]] if prop.name in labels else _unlabelled(prop, block)
        if text and (value := _converted(prop, text)) is not None:
            values[prop.name] = value
    return values


def records_of(page: Page, schema: Schema) -> list[Any]:
    """From the cut of the page whose records are the most complete and, among those, the most."""
    wanted = len(schema.properties)
    best: list[Any] = []
    best_merit = 0.0
    for blocks in Cutter(page).cuts():
        # Any line could be a name, so one value does not make a record.
        rows = [row for block in blocks if len(row := _values(schema, block)) >= min(wanted, 2)]
        records = [(record, row) for row in rows if (record := schema.record(row)) is not None]
        merit = sum((len(row) / wanted) ** 3 for _, row in records) * (len(records) / len(blocks)) ** 0.5
        if merit > best_merit:
            best, best_merit = [record for record, _ in records], merit
    return best
