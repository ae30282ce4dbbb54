from urllib.parse import quote_plus

from hypothesis import given, settings
from hypothesis import strategies as st

from jevelin.core.conversation.typed import Typed
from jevelin.core.pages.page import Control, Line, Page

WORDS = st.text("QWXZqwxzé7&+", min_size=4, max_size=12)


def showing(text):
    field = Control("d1e1", "textbox", "Note", value=text, kind="text")
    lines = [Line(f"You said {line} to us") for line in text.splitlines()]
    return Page(f"https://shop.example/?note={quote_plus(text[:100])}", controls=[field], lines=lines)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=40), st.sampled_from([" ", "\n"]))
def test_no_word_that_was_typed_is_left_in_a_reading(words, between):
    typed = Typed()
    typed.add(text := between.join(words), secret=False)
    hidden = repr(typed.hide(showing(text), "Open the basket"))
    assert [word for word in words if word in hidden] == []
    assert "https://shop.example/" in hidden


def test_the_persons_own_words_are_open_unless_they_are_a_password():
    typed = Typed()
    typed.add("socks", secret=False)
    typed.add("sesame", secret=True)
    seen = typed.hide(showing("socks sesame"), "Buy Socks, sesame")
    assert seen.lines[0].text == "You said socks <secret:typed 3> to us"


def test_two_short_entries_stay_apart():
    typed = Typed()
    typed.add("1", secret=False)
    typed.add("9", secret=False)
    one, nine = (typed.hide(showing(text), "").controls[0].value for text in "19")
    assert len({one, nine, "1", "9"}) == 4
