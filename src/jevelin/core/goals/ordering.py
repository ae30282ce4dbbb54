"""Compares records: "the cheapest", "the latest", "the most comments"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from jevelin.core.goals.terms import Term
from jevelin.core.language import lexicon
from jevelin.core.language.dates import find_date
from jevelin.core.language.words import Bag, key_set, keys
from jevelin.core.pages.moments import find_time
from jevelin.core.pages.records import Record

_AMOUNT = r"\d(?:[\d,.]*\d)?"
_MONEY = re.compile(rf"[$€£¥₹] ?({_AMOUNT})|({_AMOUNT}) ?(?:[$€£]|USD|EUR|GBP)")
_AGO = re.compile(r"(?i)\b(\d+|an?) ?(sec|min|h|d|w|mo|y)[a-z]* ago\b|\b(just now|today|yesterday)\b")
_DAYS = {"sec": 1 / 86_400, "min": 1 / 1440, "h": 1 / 24, "d": 1, "w": 7, "mo": 30, "y": 365}
_BY_PRICE = key_set("cheapest cheap expensive priciest dearest costly")
_BY_TIME = key_set("latest newest recent recently oldest earliest soonest")
_LOW_FIRST = key_set(
    """cheapest cheap oldest earliest soonest lowest smallest fewest shortest slowest worst minimum ascending low"""
)
_HIGH_FIRST = _BY_PRICE | _BY_TIME | key_set("highest largest biggest most longest best maximum descending high top")
Measure = Callable[[str], float | None]


def number_in(text: str) -> float | None:
    if not (found := re.search(rf"(?:(?<!\w)([-−]))?[$€£]?({_AMOUNT})", text)):
        return None
    # The last mark is the decimal one, unless it is a comma before exactly three digits.
    whole, decimals = re.fullmatch(r"(.*?)(?:(?:\.|,(?!\d{3}$))(\d+))?", found[2]).groups("0")  # type: ignore[union-attr]
    return float(f"{'-' * bool(found[1])}{re.sub('[.,]', '', whole)}.{decimals}")


def _price(text: str) -> float | None:
    """Two prices in one text leave it open which is meant."""
    found = {match[1] or match[2] for match in _MONEY.finditer(text)}
    return number_in(found.pop()) if len(found) == 1 else None


def _moment(text: str) -> float | None:
    if day := find_date(text):
        hours, _, minutes = (find_time(text) or "0:0").partition(":")
        return day.toordinal() + (int(hours) + int(minutes[:2]) / 60) / 24
    if not (ago := _AGO.search(text)):
        return None
    days = (int(ago[1]) if ago[1].isdigit() else 1) * _DAYS[ago[2].lower()] if ago[1] else ago[3].lower() == "yesterday"
    return date.today().toordinal() + 1 - days


def _amount(text: str) -> float | None:
    """Only a bare figure, since units differ: "2 MB" is more than "900 kB"."""
    found = re.fullmatch(rf"[-−#$€£]? ?{_AMOUNT} ?(?:([kKMGT])i?B|B|bytes|[%$€£]|ms|USD|EUR|GBP)?", text.strip())
    number = number_in(text) if found else None
    return number and number * 1000 ** ("KMGT".index(found[1].upper()) + 1) if found and found[1] else number


@dataclass(slots=True)
class Order:
    values: list[float]
    """One for each record. The one that is asked for first has the least."""
    label: str = ""


def _column(records: Sequence[Record], label: str, measures: Sequence[Measure]) -> list[float] | None:
    texts = [record.facts.get(label, "") if label else record.text for record in records]
    for measure in measures:
        values = [value for text in texts if (value := measure(text)) is not None]
        if len(values) == len(records):
            return values
    return None


def direction(words: Sequence[Term]) -> int:
    """1 for the least first, -1 for the most first, and 0 for words that do not compare."""
    said = [key for term in words for key in term.keys]
    first = next((key for key in said if key in _LOW_FIRST | _HIGH_FIRST - {"most"}), "most" * ("most" in said))
    sign = 1 if first in _LOW_FIRST else -1 if first else 0
    return (-sign or 1) if "least" in said else sign


def order_of(records: Sequence[Record], words: Sequence[Term], field: Sequence[Term]) -> Order | None:
    """`words` compare, and `field` says by what. None unless exactly one thing about the records fits."""
    said = frozenset(key for term in words for key in term.keys)
    about = [term for term in [*field, *words] if term.is_content and term.key not in _LOW_FIRST | _HIGH_FIRST]
    about = [term for term in about if term.key not in lexicon.ORDINALS and term.key != "least"]
    labels = list(dict.fromkeys(label for record in records for label in record.facts))
    named = [label for label in labels if about and any(term.within(Bag([label])) for term in about)]
    measures: list[Measure] = [_price] if said & _BY_PRICE else [_moment] if said & _BY_TIME else [_price, _amount]
    if said & _BY_PRICE:
        named = named or [label for label in labels if key_set(label) & key_set("price cost")]
    if named:
        measures = [*measures, _amount, _moment]
    elif about and not said & (_BY_PRICE | _BY_TIME):
        # "12 comments"
        beside = re.compile(rf"({_AMOUNT}) (\w+)")
        measures = [lambda t: next((number_in(n) for n, w in beside.findall(t) if about[-1].within(Bag([w]))), None)]
        measures += [_price] * any(term.key in lexicon.kin("pric") for term in about)
        labels = []
    columns = {label: found for label in named or labels if (found := _column(records, label, measures))}
    if len(columns) > 1 and not named:
        # With several dates, a record's age is that of its making; a number that only names it is no amount.
        telling = key_set("created date added posted published placed opened amount total size price")
        columns = {label: found for label, found in columns.items() if telling.intersection(keys(label))}
    if not columns and not named and (found := _column(records, "", measures)):
        columns = {"": found}
    if len(columns) != 1 or not (sign := direction(words)):
        return None
    ((label, values),) = columns.items()
    return Order([sign * value for value in values], label)
