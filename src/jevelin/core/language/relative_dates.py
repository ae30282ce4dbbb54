"""Days that are told from today: "tomorrow", "next Friday", "in two weeks". Other languages come here in English."""

import re
from datetime import date, timedelta

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_OFFSETS = {"day after tomorrow": 2, "day before yesterday": -2, "today": 0, "tomorrow": 1, "yesterday": -1}
_COUNTS = dict(zip("one two three four five six seven eight nine ten eleven twelve".split(), range(1, 13), strict=True))
_COUNTS |= {"a": 1, "fourteen": 14, "fifteen": 15, "twenty": 20, "thirty": 30}
_WEEKDAY = "|".join(WEEKDAYS)
_STRETCH = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)}) (?:day|week|month|year)s?"
RELATIVE = re.compile(
    rf"(?:(?:in {_STRETCH}|{_STRETCH} (?:from (?:now|today)|ago))"
    rf"|(?:the )?day (?:after tomorrow|before yesterday)|today|tomorrow|yesterday"
    r"|end of (?:the |this )?(?:next )?(?:month|year)(?: next)?"
    rf"|next week (?:on )?(?:{_WEEKDAY})|(?:{_WEEKDAY}) (?:of )?(?:the )?(?:next week|week next)"
    rf"|(?:this coming|next|this|last|coming) (?:{_WEEKDAY})|(?:{_WEEKDAY})(?: next| last)?)(?!\S)"
)


def _months_on(day: date, months: int, day_of_month: int) -> date:
    """A month that is too short gives its last day."""
    year, month = divmod(day.year * 12 + day.month + months, 12)
    last = date(year, month + 1, 1) - timedelta(1)
    return last.replace(day=min(day_of_month, last.day))


def _on_weekday(weekday: int, words: list[str], today: date) -> date:
    ahead = weekday - today.weekday()
    if "week" in words:
        return today + timedelta(ahead + 7)
    if "last" in words:
        return today - timedelta(-ahead % 7 or 7)
    return today + timedelta(ahead % 7 or (0 if words[0] == "this" else 7))


def relative_date(english: str, today: date) -> date | None:
    """ "Friday" and "next Friday" are both the first one after today."""
    if not RELATIVE.fullmatch(english):
        return None
    words = english.split()
    if (offset := _OFFSETS.get(english.removeprefix("the "))) is not None:
        return today + timedelta(offset)
    if weekday := next((word for word in words if word in WEEKDAYS), None):
        return _on_weekday(WEEKDAYS.index(weekday), words, today)
    if words[0] == "end":
        following = "next" in words
        return date(today.year + following, 12, 31) if "year" in words else _months_on(today, following, 31)
    number, unit, *_ = english.removeprefix("in ").split()
    count = (_COUNTS.get(number) or int(number)) * (-1 if "ago" in words else 1)
    if unit.startswith(("day", "week")):
        return today + timedelta(count * (7 if unit.startswith("week") else 1))
    return _months_on(today, count * (12 if unit.startswith("year") else 1), today.day)
