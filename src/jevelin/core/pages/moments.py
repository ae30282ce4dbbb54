"""Times of day, and dates that a form takes in parts."""

import re
from collections.abc import Iterable
from datetime import date

from jevelin.core.language.dates import month_number
from jevelin.core.language.words import keys, senses
from jevelin.core.pages.page import Control

_TIME = re.compile(r"(?i)\b(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b|(?<!\d)(\d{1,2})(?:[:h](\d\d)|h| uhr)\b")
_PARTS = {"day": "day", "dd": "day", "month": "month", "mm": "month", "year": "year", "yyyy": "year"}
_PARTS |= {"jj": "day", "tt": "day", "gg": "day", "aaaa": "year", "jjjj": "year"}


def find_time(text: str) -> str | None:
    """As a native time field takes it."""
    if not (found := _TIME.search(text)):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "p") if found[1] else int(found[4])
    return f"{hour:02}:{found[2] or found[5] or '00'}"


def spoken_times(text: str) -> list[str]:
    """The other ways in which a goal may have written what a time field was given."""
    if not (time := find_time(text)):
        return []
    hour, minutes = int(time[:2]), time[3:]
    clock, half = (hour - 1) % 12 + 1, "pm" if hour >= 12 else "am"
    whole_hours = [f"{clock} {half}", f"{hour}h"] if minutes == "00" else []
    return [f"{hour}:{minutes}", f"{clock}:{minutes} {half}", f"{hour}h{minutes}", *whole_hours]


def _month_in(option: str) -> int | None:
    return month_number(option.partition(" ")[0])


def part_taken_by(field: Control) -> str:
    """`day`, `month` or `year`, by what the field offers or else by its label."""
    numbers = [int(option) for option in field.options if option.isdecimal()]
    if sum(bool(_month_in(option)) for option in field.options) == 12 or numbers == list(range(1, 13)):
        return "month"
    if numbers == list(range(1, 32)):
        return "day"
    if len(numbers) > 1 and all(1800 < number < 2200 for number in numbers):
        return "year"
    names = {" ".join(keys(field.name))} | senses(field.name) - {"day"}  # A "Tag" is most often no day.
    return next((_PARTS[name] for name in names & _PARTS.keys()), "") if field.takes_text else ""


def number_in(option: str) -> int | None:
    return int(option) if option.isdecimal() else _month_in(option)


def dates_entered(entries: Iterable[tuple[Control, str]]) -> list[str]:
    """Each date that three entries make up."""
    parts: dict[str, int] = {}
    found = []
    for field, text in entries:
        if (part := part_taken_by(field)) and (number := number_in(text)):
            parts[part] = number
        if len(parts) == 3:
            found.append(f"{parts['year']:04}-{parts['month']:02}-{parts['day']:02}")
            parts = {}
    return found


def text_for(field: Control, day: date) -> str | None:
    """The field's part of the day, as it takes it."""
    number: int = getattr(day, part_taken_by(field))
    return (
        next((option for option in field.options if number_in(option) == number), None)
        if field.options
        else str(number)
    )
