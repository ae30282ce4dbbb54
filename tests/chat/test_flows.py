from playwright.sync_api import expect

from tests.support import pages
from tests.support.site import page


def test_a_task_is_saved_as_a_flow_replayed_with_approval_and_deleted(window, site):
    url = site.serve({"/": page("Contact", pages.CONTACT), "POST /send": pages.SENT})
    window.say(f"Go to {url} and send a message")
    expect(window.card("values").get_by_label("Name")).to_be_focused()
    window.keys("Ada", "Tab", "Hello there", "Enter")
    window.card("approval")
    window.press("Approve")
    window.card("confirmed")
    window.press("Save as flow")
    window.keys("say hello", "Enter")
    dialog = window.page.get_by_role("dialog", name="Flows")
    expect(dialog.get_by_label("message")).to_have_value("Hello there")
    window.assert_accessible()
    dialog.get_by_label("name").fill("Grace")
    window.press("Replay")
    expect(window.turns).to_have_count(2)
    expect(window.card("approval")).to_contain_text("NameGrace")
    assert site.posted() == [pages.VALUES]
    window.press("Approve")
    window.card("confirmed")
    assert site.posted() == [pages.VALUES, pages.VALUES | {"name": "Grace"}]
    window.press("Flows")
    dialog.get_by_role("button", name="Delete").click()
    window.press("Delete for good")
    expect(dialog).to_contain_text("There are no flows yet")
