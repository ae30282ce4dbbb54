"""Tells a page's own links from those that stood on the pages before it too."""

from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set
from jevelin.core.pages.page import Control, Page, is_address
from jevelin.core.pages.place import address_words, page_labels
from jevelin.core.steps.trail import Origin

_FOLLOWED = 400


class Origins:
    def __init__(self) -> None:
        self._links: dict[tuple[str, str], Origin] = {}
        self._here: Origin | None = None
        self._url = ""

    def see(self, page: Page, steps_taken: int) -> None:
        if self._here is None or page.url != self._url:
            self._here, self._url = Origin(steps_taken, [*page_labels(page), address_words(page.url)]), page.url
        links = ((c.name, c.href) for c in page.controls[:_FOLLOWED] if is_address(c.href) and "|" not in c.row)
        # A way to something new is the same after any absence, where a record's link may be listed for several reasons.
        lasting = {link: origin for link, origin in self._links.items() if key_set(link[0]) & lexicon.NEW}
        self._links = lasting | {link: self._links.get(link, self._here) for link in links}

    def of(self, control: Control | None) -> Origin | None:
        origin = self._links.get((control.name, control.href)) if control else None
        return None if origin is self._here else origin
