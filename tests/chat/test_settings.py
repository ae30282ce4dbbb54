import json
from importlib.metadata import version

from playwright.sync_api import expect

from bench.chat_app import running_chat
from bench.jev.standin import KEY
from tests.chat.window import stored
from tests.support import pages
from tests.support.site import page

KEYRING = """
import json, pathlib, keyring.backend
FILE = pathlib.Path(__file__).with_suffix(".json")
class Ring(keyring.backend.KeyringBackend):
    priority = 1
    def get_password(self, service, name): return json.loads(FILE.read_text()).get(name)
    def set_password(self, service, name, key): FILE.write_text(json.dumps({name: key}))
    def delete_password(self, service, name): FILE.write_text("{}")
"""


def test_a_key_is_tested_kept_in_the_keyring_and_used(window_on, home, tmp_path, standin, site):
    (tmp_path / "ring.py").write_text(KEYRING)
    with running_chat(home, {"PYTHONPATH": str(tmp_path), "PYTHON_KEYRING_BACKEND": "ring.Ring"}) as chat:
        window, heard = window_on(chat.address), []
        form = window.page.get_by_role("dialog")
        window.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
        window.page.reload()
        window.press("Settings")
        expect(form).to_contain_text(f"Version {version('jevelin')}")
        form.get_by_label("Decider").select_option("jev")
        form.get_by_label("Provider").select_option("custom")
        form.get_by_label("Server address").fill(standin.url)
        form.get_by_label("Decision model").fill("small-one")
        for key, said in (("a-wrong-key", "HTTP 401"), (KEY, "The connection works.")):
            form.get_by_label("Key for").fill(key)
            window.press("Test connection")
            expect(form.get_by_role("status")).to_contain_text(said)
        window.assert_accessible()
        form.get_by_label("Profile").fill("../elsewhere")
        window.press("Save")
        expect(form.get_by_role("alert")).to_contain_text("cannot name a profile")
        form.get_by_label("Profile").fill("work")
        window.press("Save")
        expect(form).to_have_count(0)
        assert json.loads((tmp_path / "ring.json").read_text()) == {"custom": KEY}

        # The provider now decides. It hears nothing while the person drives, and never what they typed.
        inside = page("Inbox", "<p>Hello wombat77</p><a href=/fees>Fees</a>")
        site.serve({"/fees": page("Fees")})
        window.browse(pages.behind_sign_in(site, inside, password="Xk9-plover"), "Sign in")
        asked = len(standin.bodies)
        window.picture.click(position={"x": 300, "y": 300})
        window.keys("Tab", "wombat77", "Tab", "Xk9-plover", "Enter")
        window.shows("Inbox")
        assert len(standin.bodies) == asked
        window.say("Open Fees")
        window.until(lambda: len(standin.bodies) > asked)
        sent = "".join(standin.bodies[asked:])
        assert ("Hello" in sent, "wombat77" in sent, "plover" in sent) == (True, False, False)
        assert (standin.requests[-1]["model"], standin.statuses[asked]) == ("small-one", 200)
        assert (home / "profiles/work").is_dir()

        window.press("Settings")
        expect(form).to_contain_text("A key is saved")
        expect(form.get_by_label("Key for")).to_have_value("")
        window.press("Remove key")
        expect(form).to_contain_text("No key is saved")
        assert heard
        assert KEY not in "".join(heard) + stored(home)


def test_the_interface_and_its_replies_follow_the_language(chat, window_on, site):
    window = window_on(chat.address, locale="pt-PT")
    window.assert_accessible()
    window.say(f"Go to {site.serve(pages.PRICING)} and open Pricing")
    expect(window.card("confirmed")).to_contain_text("Confirmado")
    window.press("Configurações")
    language, theme = (window.page.get_by_role("dialog").locator("select").nth(at) for at in (0, 1))
    root = window.page.locator("html")
    try:
        for code, step in (("es", "Pulsar Pricing"), ("fr", "Cliquer sur Pricing"), ("en", "Click Pricing")):
            language.select_option(code)
            expect(root).to_have_attribute("lang", code)
            expect(window.turns).to_contain_text(step)
        theme.select_option("dark")
        expect(root).to_have_css("color-scheme", "dark")
        expect(window_on(chat.address, locale="fr").page.locator("html")).to_have_attribute("data-theme", "dark")
    finally:
        language.select_option("")
        theme.select_option("system")
        expect(root).to_have_attribute("data-theme", "system")
