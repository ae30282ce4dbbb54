"""Keeps a text in a CSV file from being run as a formula."""

import re

# Also after a separator, where a program that splits at another one would begin a cell.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def inert(text: str) -> str:
    """A leading apostrophe makes a spreadsheet take the cell as text. A negative number needs none."""
    return text if re.fullmatch(r"-[\d.,]+", text) else _FORMULA.sub(r"\1'", text)
