import threading

from playwright.sync_api import expect

from bench.chat_app import running_chat
from tests.chat.window import stored
from tests.support import pages
from tests.support.site import page


def test_a_conversation_is_found_renamed_archived_exported_and_deleted(window, site, chat):
    window.say(f"Go to {site.serve({'/': page('Menu', '<p>The price of the Zabaglione Crème is €9.</p>')})}")
    window.card("confirmed")
    window.say("How much does the Zabaglione Crème cost?")
    window.card("confirmed")
    listed, search = window.page.locator(".found li"), window.page.get_by_role("searchbox")

    def choose(item):
        expect(listed).to_have_count(1)
        listed.get_by_role("button", name="Options for").click()
        window.press(item)

    search.fill("creme ZABAG €9")
    choose("Rename")
    window.keys("Pudding 100%", "Enter")
    expect(window.page.get_by_role("heading", level=1)).to_have_text("Pudding 100%")
    search.fill("0%")
    choose("Archive")
    search.fill("")
    expect(listed.filter(has_text="Pudding")).to_have_count(0)
    window.press("Archived")
    with window.page.expect_download() as download:
        choose("Export as text")
    assert download.value.suggested_filename == "Pudding-100.txt"
    assert "“The price of the Zabaglione Crème is €9.”" in download.value.path().read_text(encoding="utf-8")
    choose("Delete")
    window.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(listed).to_have_count(0)
    expect(window.turns).to_have_count(0)
    window.until(lambda: "zabaglione" not in stored(chat.home).lower())


def test_after_a_kill_a_task_is_interrupted_and_nothing_is_replayed(window_on, site, home):
    killed = threading.Event()
    form = page("Contact", "<form method=post action=/send><button>Send message</button></form><a href=/fees>Fees</a>")
    url = site.serve({"/": form, "/fees": page("Fees"), "POST /send": lambda _: killed.wait(90) and pages.SENT})
    with running_chat(home) as chat:
        window = window_on(chat.address)
        window.say(f"Go to {url} and press Send message")
        window.card("approval")
        window.press("Approve")
        window.until(site.posted)
        chat.process.kill()
        expect(window.page.get_by_role("alert")).to_contain_text("not answering")
    killed.set()
    before = len(site.requests)
    with running_chat(home) as again:
        assert again.address.partition("token=")[2] != chat.address.partition("token=")[2]
        window = window_on(again.address)
        window.page.get_by_role("link", name="Press Send message").click()
        expect(window.card("note")).to_contain_text("Interrupted")
        expect(window.card("note")).to_contain_text("may already have been sent")
        expect(window.button("Continue")).to_be_disabled()
        assert len(site.requests) == before
        window.say("Open Fees")
        window.card("confirmed")
    assert len(site.posted()) == 1
    assert again.process.returncode == 0
