"""A page's main text. Trafilatura says what belongs to it; the reading says what is visible, and how it is spelled."""

import re
import warnings

from jevelin.core.pages.page import CHROME, Page
from jevelin.reading.extraction import Row


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def main_text(page: Page, html: str) -> list[Row]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Its download code, which we never use, warns of missing proxy support.
        import trafilatura

    main = _squashed(trafilatura.extract(html, include_comments=False, favor_recall=True) or "")
    tree = trafilatura.load_html(html)
    # Frames and shadow roots are in the reading, and not in the HTML.
    source = _squashed(tree.text_content()) if tree is not None else ""
    content = [at for at, line in enumerate(page.lines) if line.landmark not in CHROME]
    kept = {at for at in content if (text := _squashed(page.lines[at].text)) and (text in main or text not in source)}
    kept |= {parent for at in kept if (parent := page.lines[at].parent) is not None}
    return [{"text": page.lines[at].text, "level": page.lines[at].level} for at in sorted(kept) or content]
