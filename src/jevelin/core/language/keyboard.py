"""Keys and chords, as people write them and as the browser names them."""

import re
from dataclasses import dataclass

_MODIFIERS = {"ctrl": "Control", "control": "Control", "alt": "Alt", "option": "Alt", "shift": "Shift"}
_MODIFIERS |= dict.fromkeys(["meta", "cmd", "command"], "Meta")
_NAMED = "Backspace Tab Enter Escape Space PageUp PageDown End Home Insert Delete".split()
_KEYS = {name.lower(): name for name in [*_NAMED, *(f"F{number}" for number in range(1, 13))]}
_KEYS |= {"esc": "Escape", "return": "Enter", "del": "Delete", "spacebar": "Space"}
for _way in ("Left", "Up", "Right", "Down"):
    _KEYS |= dict.fromkeys([f"arrow{_way}".lower(), f"{_way}arrow".lower(), _way.lower()], f"Arrow{_way}")
_CHORD = re.compile(rf"(?ais)((?:(?:{'|'.join(_MODIFIERS)}) ?[+ -] ?)*)(.+)")


@dataclass(frozen=True)
class Chord:
    modifiers: tuple[str, ...]
    key: str

    def __str__(self) -> str:
        return "+".join([*self.modifiers, self.key])


def read_chord(text: str) -> Chord | None:
    """ "ctrl+shift+K", "Esc" and "Page Down" are chords; "Save" is none."""
    if not (found := _CHORD.fullmatch(text.strip())):
        return None
    modifiers = tuple(dict.fromkeys(_MODIFIERS[name] for name in re.findall("[a-z]+", found[1].lower())))
    key = found[2]
    if len(key) == 1:
        return Chord(modifiers, key.lower() if modifiers else key)
    named = _KEYS.get(key.lower().replace(" ", ""))
    return Chord(modifiers, named) if named else None
