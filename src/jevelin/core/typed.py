"""What a person has typed into the browser themselves. It is cut out of each reading, so no later stage can leak it."""

import re
from dataclasses import replace

from jevelin.core.page import Page
from jevelin.core.secrets import Mask, placeholder
from jevelin.core.values import Value

# Anything shorter is hidden only as a field's value: it could not be told from the page's own text.
_TELLING_LENGTH = 3
_ORIGIN = re.compile(r"https?://[^/?#\s@]*(?=[/?#]|$)")


class _OriginKeepingMask(Mask):
    """Where a page is, and where its forms go, is what the guard and the person judge by."""

    def _hide(self, text: str) -> str:
        origin = found[0] if (found := _ORIGIN.match(text)) else ""
        return origin + super()._hide(text[len(origin) :])


class Typed:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        """By text. Each has its own, so that an approval notices when one is swapped for another."""
        self._secrets: set[str] = set()

    def add(self, text: str, secret: bool) -> None:
        for part in {text, text.strip(), *map(str.strip, text.splitlines())} - {""}:
            self._names.setdefault(part, f"typed {len(self._names) + 1}")
            self._secrets |= {part} if secret else set()

    def mask(self, said: str) -> Mask:
        hidden = [(name, text) for text, name in self._hidden(said).items() if len(text) >= _TELLING_LENGTH]
        return _OriginKeepingMask(Value(name, text, secret=True) for name, text in hidden)

    def hide(self, page: Page, said: str) -> Page:
        """`said` is what the person has written to the agent. Their own words there are open, a password apart."""
        if not (hidden := self._hidden(said)):
            return page
        controls = [
            replace(c, value=placeholder(hidden[c.value])) if c.takes_text and c.value in hidden else c
            for c in page.controls
        ]
        return self.mask(said).hide(replace(page, controls=controls))

    def _hidden(self, said: str) -> dict[str, str]:
        def is_open(text: str) -> bool:
            return text not in self._secrets and bool(re.search(rf"(?i)(?<!\w){re.escape(text)}(?!\w)", said))

        return {text: name for text, name in self._names.items() if not is_open(text)}
