"""One sitting at a benchmark app, through the interface alone, judged by the app's own state."""

import json
import re

from playwright.sync_api import expect

from bench.apps.django_admin import DjangoAdmin
from bench.apps.shop import data
from tests.chat.window import stored

PASSWORD = data.USERS["morgan"][0]


def price_of(shop, name):
    return next(float(r["price"]) for (t, _), r in shop.snapshot().items() if t == "product" and r["name"] == name)


def test_a_person_signs_in_approves_a_change_and_asks_about_it(window, window_on, chat):
    with DjangoAdmin() as shop:
        before = price_of(shop, "Walnut Desk Lamp")
        window.say(f"Go to {shop.url} and change the price of Walnut Desk Lamp to 61.25")
        expect(window.card("person")).to_contain_text(re.compile("asks you to sign in.*Password"))
        window.assert_accessible()
        window.take_control()
        window.keys("morgan", "Tab", PASSWORD, "Enter")
        window.until(lambda: any(request.user == "morgan" for request in shop.requests()))
        window.press("Continue")

        expect(window.card("approval")).to_contain_text(re.compile(f"Save.*Price61.25.*Sent to{shop.url}shop/product"))
        expect(window.page.locator(".highlight.lasting")).to_be_visible()
        window.assert_accessible()
        window.write("yes")
        expect(window.page.get_by_role("alert")).to_contain_text("answer on the card")
        window.press("Not now")
        expect(window.card("note")).to_contain_text("Paused")
        window.press("Continue")
        window.card("approval")
        window.page.reload()
        twin = window_on(window.page.url)
        twin.card("approval")
        expect(twin.page.locator(".highlight.lasting")).to_be_visible()
        assert price_of(shop, "Walnut Desk Lamp") == before
        window.press("Approve")
        expect(twin.card("confirmed").locator("blockquote")).to_contain_text("was changed successfully")
        twin.page.close()
        assert price_of(shop, "Walnut Desk Lamp") == 61.25

        window.page.locator(".steps > summary").click()
        window.page.locator(".steps li summary").last.click()
        details = "OperationClickTargetSaveConfidence.*%DeciderBuilt-inDeciding.*sActing.*sWaiting for the page.*s"
        expect(window.page.locator(".steps .facts").last).to_contain_text(re.compile(details))
        window.page.emulate_media(color_scheme="dark")
        window.assert_accessible()

        def pages_asked():
            return [r for r in shop.requests() if r.url.startswith("/admin") and "jsi18n" not in r.url]

        asked = pages_asked()
        window.press("Check again")
        expect(window.card("confirmed")).to_contain_text("Checked again")
        window.say("What is the price of Walnut Desk Lamp?")
        expect(window.card("confirmed").locator(".answer")).to_contain_text("61.25")
        assert pages_asked() == asked != []

        first = window.page.url
        window.press("New conversation")
        expect(window.turns).to_have_count(0)
        window.say(f"Go to {shop.url} and open the list of suppliers")
        window.card("confirmed")
        assert [request.login for request in shop.requests() if request.login] == ["morgan"]
        window.browse(shop.url, "Site administration")
        window.press("Check again")
        expect(window.card("unknown")).to_contain_text("no longer shows")
        window.page.goto(first)
        expect(window.bar).to_have_value(re.compile("/shop/product/"))

    window.page.get_by_role("button", name="Options for Change the price").click()
    with window.page.expect_download() as download:
        window.press("Export as JSON")
    exported = download.value.path().read_text(encoding="utf-8")
    assert [turn["conclusion"]["verdict"] for turn in json.loads(exported)["turns"]] == ["confirmed", "confirmed"]
    assert "Walnut" in (everything := exported + stored(chat.home))
    assert PASSWORD not in everything
    assert "morgan" not in everything.lower()
