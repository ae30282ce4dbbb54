"""What a person has typed into the browser themselves. It is cut out of each reading, so no later stage can leak it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from jevelin.core.pages.page import Page
from jevelin.core.secrecy.secrets import Mask, placeholder
from jevelin.core.secrecy.values import Value

# Anything shorter is hidden only as a field's value: it could not be told from the page's own text.
_TELLING_LENGTH = 3
# A pattern for every spelling of a pasted document would take seconds to build, so it is matched in plain pieces.
_SPELLED_LENGTH, _PIECE_LENGTH = 100, 24
_ORIGIN = re.compile(r"https?://[^/?#\s@]*(?=[/?#]|$)")


class _TypedMask(Mask):
    def __init__(self, names: Mapping[str, str]) -> None:
        telling = {text: name for text, name in names.items() if len(text) >= _TELLING_LENGTH}
        super().__init__(Value(name, text[:_SPELLED_LENGTH], secret=True) for text, name in telling.items())
        self._pieces = {
            piece: placeholder(name)
            for text, name in telling.items()
            if len(text) > _SPELLED_LENGTH or "\n" in text
            for line in text.splitlines()
            for piece in re.findall(f".{{1,{_PIECE_LENGTH}}}", " ".join(line.split()))
            if len(piece) >= _TELLING_LENGTH
        }

    def _hide(self, text: str) -> str:
        # Where a page is, and where its forms go, is what the guard and the person judge by.
        origin = found[0] if (found := _ORIGIN.match(text)) else ""
        text = text[len(origin) :]
        for piece, name in self._pieces.items():
            text = text.replace(piece, name) if piece not in name else text
        return origin + super()._hide(text)


class Typed:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        """By text. Each has its own, so that an approval notices when one is swapped for another."""
        self._secrets: set[str] = set()

    def add(self, text: str, secret: bool) -> None:
        for entry in dict.fromkeys([text, text.strip(), text.strip().upper()]) if text.strip() else ():
            self._names.setdefault(entry, f"typed {len(self._names) + 1}")
            self._secrets |= {entry} if secret else set()

    def hide_in(self, text: str, said: str = "") -> str:
        return _TypedMask(self._hidden(text, said)).hide(text)

    def hide(self, page: Page, said: str) -> Page:
        """`said` is what the person has written to the agent. Their own words there are open, a password apart."""
        if not (self._names and (hidden := self._hidden(repr(page), said))):
            return page
        controls = [
            replace(c, value=placeholder(hidden[c.value])) if c.takes_text and c.value in hidden else c
            for c in page.controls
        ]
        return _TypedMask(hidden).hide(replace(page, controls=controls))

    def _hidden(self, within: str, said: str) -> dict[str, str]:
        """Only those that may be `within` some text, so that a long session's readings stay quick."""
        within = within.lower()

        def may_show(text: str) -> bool:
            letters = re.search("[a-z]{3,4}", text.lower())
            return not letters or len(text) > _SPELLED_LENGTH or "\n" in text or letters[0] in within

        def is_open(text: str) -> bool:
            is_said = len(text) <= len(said) and re.search(rf"(?i)(?<!\w){re.escape(text)}(?!\w)", said)
            return bool(is_said) and text not in self._secrets

        return {text: name for text, name in self._names.items() if may_show(text) and not is_open(text)}
