"""Dates as people and pages write them."""

import re
from collections.abc import Iterator
from datetime import date

from jevelin.core.language import glossary
from jevelin.core.language.relative_dates import relative_date
from jevelin.core.language.words import plain

MONTHS = "january february march april may june july august september october november december".split()
_IBERIAN = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split()
    + "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro".split()
)
_FRENCH_AND_ITALIAN = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()
    + "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split()
)
_GERMAN = "januar februar märz april mai juni juli august september oktober november dezember".split()
_NAMES = MONTHS + _IBERIAN + _FRENCH_AND_ITALIAN + _GERMAN
_SHORT = {"sept": 9, "janv": 1, "févr": 2, "juil": 7} | {n[:3]: at % 12 + 1 for at, n in enumerate(_NAMES)}
del _SHORT["jui"]  # Both juin and juillet.
_NUMBERS = {name: at % 12 + 1 for at, name in enumerate(_NAMES)} | _SHORT
_NUMBERS |= {plain(name)[0]: number for name, number in _NUMBERS.items()}
_LONGEST = 50


def _any_of(names: list[str]) -> str:
    spellings = dict.fromkeys([*names, *(plain(name)[0] for name in names)])
    return rf"(?:{'|'.join(spellings)})\b"


_ENGLISH_MONTH = _any_of([*MONTHS, *(name[:3] for name in MONTHS), "sept"])
_MONTH = _any_of(list(_NUMBERS))
_DAY = r"\d{1,2}(?:st|nd|rd|th|er|\.?[º°])?"
DATE = (
    rf"(?i:\b(?:{_ENGLISH_MONTH}\.? {_DAY},? \d{{4}}|{_DAY}\.?[ -](?:of |de )?{_MONTH}\.?,?[ -](?:del? )?\d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d{4}/\d\d?/\d\d?|\d{1,2}[/.]\d{1,2}[/.]\d{4})\b)"
)
# With no year to vouch for it, a name must be spelled as its language does: "2 Mars bars" and "3 set" are no days.
DAY_AND_MONTH = (
    rf"(?i:(?<![\w.,/-])(?:{_ENGLISH_MONTH}\.? (?:the )?{_DAY}|{_DAY} (?:of )?{_ENGLISH_MONTH}"
    rf"|{_DAY} de {_any_of(_IBERIAN)}|{_DAY} (?-i:{_any_of(_FRENCH_AND_ITALIAN)})|\d\d?\. {_any_of(_GERMAN)})"
    r"(?![\w%]|[.:/-]\d|,? (?:del? )?\d{4}))"
)
_MONTH_AND_YEAR = rf"(?i)\b({_MONTH})\.?,? ?(?:del? )?(\d{{4}})\b"


def month_number(name: str) -> int | None:
    """By its name or its abbreviation, in any of our languages."""
    return _NUMBERS.get("".join(plain(name)))


def _parts(written: str) -> tuple[list[int], int | None]:
    """The numbers in a date, and the month that it names."""
    month = next(filter(None, map(month_number, re.findall(r"[^\W\d]+", written))), None)
    return [int(digits) for digits in re.findall(r"\d+", written)], month


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def find_date(text: str) -> date | None:
    """The first date in the text. None for 01/02/2031, which two countries read differently."""
    if not (found := re.search(DATE, text)):
        return None
    numbers, month = _parts(found[0])
    if month:
        return _valid(numbers[1], month, numbers[0])
    if numbers[0] > 31:
        return _valid(*numbers)
    if "." in found[0] and numbers[1] <= 12:  # Those who write dots put the day first.
        return _valid(*reversed(numbers))
    month, day = sorted(numbers[:2])
    return _valid(numbers[2], month, day) if day > 12 or day == month else None


def _days_of_any_year(text: str) -> Iterator[tuple[int, int]]:
    for numbers, month in map(_parts, re.findall(DAY_AND_MONTH, text)):
        yield month or 0, numbers[0]


def as_date(text: str, today: date | None = None) -> date | None:
    """The day that the whole text names. Without a year, that is the next such day."""
    text, today = text.strip(), today or date.today()
    if len(text) > _LONGEST:
        return None
    if re.fullmatch(DATE, text):
        return find_date(text)
    if re.fullmatch(DAY_AND_MONTH, text):
        days = (_valid(today.year + ahead, *next(_days_of_any_year(text))) for ahead in range(9))
        return next((day for day in days if day and day >= today), None)
    readings = (text.lower(), *(glossary.in_english(text, language) for language in glossary.GOAL_LANGUAGES))
    return next(filter(None, (relative_date(reading, today) for reading in readings)), None)


def is_english_date(text: str) -> bool:
    """It has its year, and is in numbers or in English, so a site may read it as it stands."""
    names = [word for word in plain(text) if word.isalpha() and word != "of"]
    return bool(re.fullmatch(DATE, text.strip())) and all(re.fullmatch(_ENGLISH_MONTH, name) for name in names)


def find_month(text: str) -> tuple[int, int] | None:
    """Year and month from a calendar's caption."""
    found = re.search(_MONTH_AND_YEAR, text)
    return (int(found[2]), month) if found and (month := month_number(found[1])) else None


def spellings(day: date) -> set[str]:
    """The all-number ways in which a field may show the day."""
    return {day.strftime(form) for form in ("%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d")}


def shows_date(text: str, day: date) -> bool:
    if not re.search(r"\d", text):
        return False
    unpadded = rf"(?<![\d/])(?:{day.month}/{day.day}|{day.day}/{day.month})/{day.year}"
    return (
        day in map(find_date, re.findall(DATE, text))
        or any(spelling in text for spelling in spellings(day))
        or (day.month, day.day) in _days_of_any_year(text)
        or bool(re.search(unpadded, text))
    )


def shows_written_date(text: str, written: str) -> bool:
    """A goal's "March 5" may be about a record of any year."""
    if not (day := as_date(written)):
        return False
    years = {int(year) for year in re.findall(r"\d{4}", text)} if re.fullmatch(DAY_AND_MONTH, written) else set()
    return any(shows_date(text, shown) for year in years | {day.year} if (shown := _valid(year, day.month, day.day)))
