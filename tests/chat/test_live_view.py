import re

import pytest
from playwright.sync_api import expect

from tests.chat.window import CORNER, stored
from tests.support.site import page, redirect

CORNER_COLOUR = "(c) => [...c.getContext('2d').getImageData(200, 200, 1, 1).data].slice(0, 3).map((n) => n > 127)"


def test_a_person_browses(window, site):
    form = f"""<form action=/found><input name=q {CORNER}><select name=size><option>S<option>M</select>
        <button>Find</button></form>"""
    long = "<body style='height:300vh;background:#f00' onscroll=\"document.body.style.background='#00f'\">"
    url = site.serve({"/": page("Home", form), "/found": page("Found", long)})
    window.browse(url.removeprefix("http://"), "Home")
    window.click_corner()
    window.keys("wrong", "Control+a", "Café 1+1x", "Backspace")
    window.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    window.page.evaluate("navigator.clipboard.writeText(' pasted')")
    window.keys("Control+v", "Tab", "Space", "ArrowDown", "Enter", "Tab", "Enter")
    window.shows("Found")
    assert site.got("/found") == [{"q": "Café 1+1 pasted", "size": "M"}]
    window.until(lambda: window.picture.evaluate(CORNER_COLOUR) == [True, False, False])
    window.page.mouse.wheel(0, 300)
    window.until(lambda: window.picture.evaluate(CORNER_COLOUR) == [False, False, True])
    window.keys("Escape")
    expect(window.bar).to_be_focused()
    window.press("Back")
    window.shows("Home")
    window.press("Forward")
    window.shows("Found")
    loads = len(site.got("/found"))
    window.press("Reload")
    window.until(lambda: len(site.got("/found")) > loads)


def test_a_pop_up_is_followed_and_what_is_typed_there_stays_hidden(window, site, other_site, chat):
    sign = f"""<input aria-label=Nickname {CORNER} onkeydown="if (event.key == 'Enter' && confirm('Use it?'))
        {{ opener.postMessage(this.value, '*'); window.close() }}">"""
    other_site.serve({"/": page("Who are you", sign)})
    home = f"""<button {CORNER} onclick="open('{other_site.url}', '', 'popup')">Choose</button><dl><dt>Nickname
        <dd id=who></dl><script>onmessage = (e) => {{ who.textContent = e.data; document.title = 'Known' }}</script>"""
    window.browse(site.serve({"/": page("Home", home)}), "Home")
    window.click_corner()
    window.shows("Who are you")
    window.press("Close pop-up")
    window.shows("Home")
    window.click_corner()
    window.shows("Who are you")
    window.click_corner()
    window.keys("bright", "Home", "Quokka", "Enter")
    expect(window.page.get_by_role("dialog")).to_contain_text("Use it?")
    window.press("OK")
    expect(window.bar).to_have_value(site.url + "/")
    window.say("What is the nickname here?")
    window.card("verdict")
    assert "Quokka" not in window.turns.last.text_content() + stored(chat.home)
    assert "<secret:typed" in stored(chat.home)


CODE = "<label>Verification code <input name=code autocomplete=one-time-code required autofocus></label>"
CARD = "<label>Card number <input name=code autocomplete=cc-number required autofocus></label>"
CHECK = "<label><input type=checkbox name=code autofocus> I am not a robot</label>"


@pytest.mark.parametrize(
    ("title", "field", "button", "task", "said", "keys"),
    [
        ("Sign in", CODE, "Verify", "sign in", "asks for a code.*Verification code", ["482913", "Enter"]),
        ("Pay", CARD, "Pay now", "pay the bill", "payment details.*Card number", ["4111111111111111", "Enter"]),
        ("Wait", CHECK, "Go on", "open Receipt", "you are human.*I am not a robot", ["Space", "Enter"]),
    ],
    ids=["code", "payment", "check"],
)
def test_the_person_is_called_for_what_only_they_may_give(window, site, chat, title, field, button, task, said, keys):
    wall = page(title, f"<form method=post action=/>{field}<button>{button}</button></form>")
    inside = page("Receipt", f"<p>Thanks for {keys[0]}</p><a href=/out>Sign out</a>")
    window.say(f"Go to {site.serve({'/': wall, 'POST /': redirect('/in'), '/in': inside})} and {task}")
    expect(window.card("person")).to_contain_text(re.compile(said))
    window.write("482913")
    expect(window.page.get_by_role("alert")).to_contain_text("type it in the browser")
    window.press("Leave paused")
    expect(window.card("note")).to_contain_text("Paused")
    window.press("Continue")
    window.card("person")
    window.take_control()
    window.keys(*keys)
    window.shows("Receipt")
    window.press("Continue")
    window.card("verdict")
    assert len(site.posted()) == 1
    assert not re.search("482913|4111111111111111", stored(chat.home))


def test_a_frame_alone_calls_nobody_and_a_target_in_it_is_highlighted(window, site, other_site):
    other_site.serve({"/captcha/checkout": page("Help", "<form method=post><button>Send message</button></form>")})
    frame = f"<iframe src={other_site.url}/captcha/checkout style='position:fixed;left:50vw;top:50vh'></iframe>"
    window.say(f"Go to {site.serve({'/': page('Home', frame)})} and press Send message")
    window.card("approval")
    mark, whole = window.page.locator(".highlight.lasting").bounding_box(), window.picture.bounding_box()
    assert mark["x"] > whole["x"] + whole["width"] / 2
    window.page.mouse.click(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    window.until(other_site.posted)


def test_it_works_by_touch_at_phone_width(chat, window_on, site):
    phone = window_on(chat.address, viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    tells = "<script>onresize = () => innerWidth == 360 && fetch('/narrow')</script>"
    url = site.serve({"/": page("Home", f"<a href=/fees {CORNER}>Fees</a>{tells}"), "/fees": page("Fees")})
    phone.say(url)
    phone.card("confirmed")
    phone.assert_accessible()
    phone.button("Browser").tap()
    phone.until(lambda: site.got("/narrow"))
    phone.picture.tap(position={"x": 30, "y": 30})
    phone.shows("Fees")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    phone.button("Conversations").tap()
    phone.assert_accessible()
