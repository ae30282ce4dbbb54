"""One value in one field, and the action that puts it there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from jevelin.core.language.dates import as_date, find_date, find_month, is_english_date
from jevelin.core.language.lexicon import NUMERALS
from jevelin.core.language.words import key_set, keys, plain, senses
from jevelin.core.pages.moments import find_time
from jevelin.core.pages.page import Control
from jevelin.core.steps.actions import Action, Operation

FIRST_NAME, LAST_NAME = key_set("first firstname"), key_set("last lastname")
_DATE_CODES = {"yyyy": "%Y", "aaaa": "%Y", "jjjj": "%Y", "mm": "%m", "dd": "%d", "jj": "%d", "tt": "%d", "gg": "%d"}
_DATE_CODE = "|".join(_DATE_CODES)
_DATE_PATTERN = re.compile(rf"(?i)\b({_DATE_CODE})([-/.])({_DATE_CODE})\2({_DATE_CODE})\b")
_AT_A_TIME = re.compile(r"(?i),? (?:at |a las? |[àa]s? )?\d\d?(?:[:h]\d\d|h| ?[ap]m)\b.*")
_DATED = key_set("date due deadline when start end until from arrival departure published expiry calendar")


@dataclass(slots=True)
class Entry:
    field: Control
    text: str = ""
    value: str = ""
    on: bool = True
    over: tuple[int, int] | None = None

    def action(self) -> Action:
        field = self.field
        if field.is_toggle:
            return Action(Operation.CHECK, field, value=self.value, on=self.on)
        if field.role == "file":
            return Action(Operation.UPLOAD, field, self.text, self.value)
        if field.role == "select":
            return Action(Operation.SELECT, field, self.text, self.value)
        return Action(Operation.TYPE, field, in_format_of(field, self.text), self.value, over=self.over)

    @property
    def day(self) -> date | None:
        return _day_for(self.field, self.text)

    @property
    def needs_picking(self) -> bool:
        """The field cannot be typed in: it opens a list or a calendar."""
        return self.field.readonly or (self.field.role == "combobox" and not self.field.takes_text)


def option_for(text: str, options: tuple[str, ...]) -> str | None:
    """The option that is the text, or the only one that contains it."""
    wanted = keys(text)
    exact = [option for option in options if plain(option) == plain(text)] or [o for o in options if keys(o) == wanted]
    holding = exact[:1] or [option for option in options if f" {' '.join(wanted)} " in f" {' '.join(keys(option))} "]
    return holding[0] if wanted and len(holding) == 1 else None


def _day_for(field: Control, text: str) -> date | None:
    """ "Today" and "March 5" are days in a field for dates. In any other they are text."""
    if not (day := as_date(text)) or find_date(text):
        return day
    about = f"{field.name} {field.hint}"
    is_dated = (key_set(about) | senses(field.name)) & _DATED or _DATE_PATTERN.search(about) or find_date(field.value)
    says_when = plain(field.name)[-1:] in (("on",), ("at",), ("by",))
    return day if is_dated or says_when or field.kind.startswith("date") else None


def _date_for(field: Control, day: date, written: str) -> str:
    if pattern := _DATE_PATTERN.search(f"{field.name} {field.hint}"):
        return day.strftime(re.sub(_DATE_CODE, lambda code: _DATE_CODES[code[0]], pattern[0].lower()))
    shows_iso = re.fullmatch(r"\d{4}-\d\d-\d\d", field.value) and find_date(field.value)
    # A picker's own input reads few formats, and most often this one.
    is_a_picker = "select date" in field.hint.lower() or field.popup
    return (
        day.isoformat() if field.kind == "date" or shows_iso or is_a_picker or not is_english_date(written) else written
    )


def in_format_of(field: Control, text: str) -> str:
    if field.kind == "time":
        return find_time(text) or text
    if field.kind == "datetime-local" and (day := find_date(text) or as_date(_AT_A_TIME.sub("", text))):
        return f"{day}T{find_time(text) or '00:00'}"
    if field.kind == "month" and (month := find_month(text)):
        return f"{month[0]}-{month[1]:02}"
    if day := _day_for(field, text):
        return _date_for(field, day, text)
    wants_a_number = field.kind == "number" or "amount" in key_set(field.name)
    if wants_a_number and (number := NUMERALS.get(" ".join(keys(text)))):
        return str(number)
    if field.kind == "number" and re.fullmatch(r"-?\d+,\d\d?", text):
        return text.replace(",", ".")
    if wants_a_number and re.fullmatch(r"[$€£#]?-?\d{1,3}(,\d{3})*(\.\d+)?%?|[$€£#]?[\d.]+%?", text):
        return re.sub("[$€£#,%]", "", text)
    return text


def fits(field: Control, text: str) -> bool:
    """Whether a field of this type can hold the text at all."""
    if field.kind == "tel" or key_set(field.name) & key_set("phone telephone mobile fax"):
        return any(character.isdigit() for character in text)
    if keys(field.name)[-1:] == ("email",):
        return "@" in text
    match field.kind:
        case "number" | "range":
            return bool(re.fullmatch(r"-?[\d.]+", in_format_of(field, text)))
        case "email":
            return "@" in text
        case "date":
            # Nobody is born on the next 5 March.
            return bool(as_date(text) and (find_date(text) or not key_set(field.name) & key_set("birth born")))
    return True


def split_name(text: str, fields: Sequence[Control], value: str = "") -> list[Entry]:
    """A person's whole name, over fields for its two parts."""
    parts = [
        next((f for f in fields if f.takes_text and key_set(f.name) & family), None)
        for family in (FIRST_NAME, LAST_NAME)
    ]
    first, _, last = text.partition(" ")
    return [Entry(parts[0], first, value), Entry(parts[1], last, value)] if parts[0] and parts[1] and last else []
