"""Dates as people and pages write them."""

import re
from datetime import date

MONTHS = "january february march april may june july august september october november december".split()
_MONTH = "(?:" + "|".join(MONTHS) + "|(?:" + "|".join(name[:3] for name in MONTHS) + r"|sept)\b\.?)"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = (
    rf"(?i:\b(?:{_MONTH} {_DAY},? \d{{4}}|{_DAY} (?:of )?{_MONTH},? \d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{4})\b)"
)
_DATE = re.compile(DATE)
_MONTH_AND_YEAR = re.compile(rf"(?i)\b({_MONTH}),? ?(\d{{4}})\b")


def _month_number(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3].lower()) + 1


def find_date(text: str) -> date | None:
    """The first date in the text. None for 01/02/2031, which two countries read differently."""
    if not (found := _DATE.search(text)):
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", found[0])]
    if name := re.search(f"(?i){_MONTH}", found[0]):
        day, month, year = numbers[0], _month_number(name[0]), numbers[1]
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        month, day = sorted(numbers[:2])
        year = numbers[2]
        if day <= 12 and day != month:
            return None
    try:
        return date(year, month, day)
    except ValueError:
        return None


def as_date(text: str) -> date | None:
    return find_date(text) if _DATE.fullmatch(text.strip()) else None


def find_month(text: str) -> tuple[int, int] | None:
    """Year and month from a calendar's caption."""
    found = _MONTH_AND_YEAR.search(text)
    return (int(found[2]), _month_number(found[1])) if found else None


def spellings(day: date) -> set[str]:
    """The all-number ways in which a field may show the day."""
    return {day.strftime(form) for form in ("%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d")}


def shows_date(text: str, day: date) -> bool:
    return day in map(find_date, _DATE.findall(text)) or any(spelling in text for spelling in spellings(day))
