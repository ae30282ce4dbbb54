"""What a control that shows only an icon would say in words."""

import re
from functools import lru_cache

# Each meaning, with the symbols and the names that icon sets give its picture. The first that fits is taken.
_ICONS = {
    "delete": "🗑 trash bin delete remove destroy",
    "edit": "✎ ✏ 🖉 pencil pen edit",
    "more": "… ... ⋮ ⋯ ••• ellipsis dots kebab more meatballs",
    "menu": "☰ ≡ bars hamburger burger",
    "settings": "⚙ cog cogs gear settings wrench preferences",
    "search": "🔍 search magnifier magnifying magnify",
    "archive": "archive",
    "star": "☆ ★ ⭐ star",
    "like": "♡ ♥ heart",
    "pin": "📌 thumbtack pushpin pin",
    "pause": "⏸ pause",
    "resume": "▶ play",
    "download": "download",
    "copy": "copy clone duplicate",
    "notifications": "🔔 bell",
    "cart": "🛒 cart basket",
    "sign out": "logout signout power",
    "add": "+ ＋ plus add",
    "account": "👤 avatar user person profile account",
    "save": "💾 save floppy",
    "send": "➤ send plane",
    "view": "👁 eye",
    "home": "🏠 home house",
    "help": "question help",
    "close": "close dismiss",
}
_FILLED = re.compile(r"★|⭐|♥|fill|solid|\bfas\b|\bactive\b|\bfa fa-(star|heart)(?!-o)")
_MARKS = {"star": "unstar", "like": "unlike"}


@lru_cache(maxsize=4096)
def meaning_of(symbol: str, markup: str) -> str:
    """`markup` holds the class names and other words that the author left."""
    words = {symbol.strip("\ufe0f "), *re.findall(r"[a-z]+", markup.lower())}
    if "cart" in words and words & {"add", "plus"}:
        return "add to cart"
    meaning = next((meaning for meaning, names in _ICONS.items() if words.intersection(names.split())), "")
    return _MARKS.get(meaning, meaning) if _FILLED.search(symbol + markup) else meaning
