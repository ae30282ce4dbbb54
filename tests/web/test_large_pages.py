"""A large page's reading is kept between observations, and dropped at any change, however it is made."""

import queue

from tests.support.chrome import eventually
from tests.support.site import Reply, page

BODY = """<style id=sheet>.off { display: none } #mark:target, x-box:state(on) p { display: block }</style>
    <p id=first>First</p><p id=mark class=off>Marked</p><div popover id=tip>Tip</div><span id=plain>Plain</span>
    <x-box id=box><p class=off>Boxed</p></x-box><section id=host>Hosted</section><input id=name_ aria-label=Name>
    <input type=checkbox id=tick aria-label=Tick><input class=off id=unseen aria-label=Unseen>
    <select id=size aria-label=Size><option>S<option>M</select><button id=go>Go</button><script>
    customElements.define("x-box", class extends HTMLElement { states = this.attachInternals().states });
    new EventSource("/orders").onmessage = ({ data }) => { eval(data); navigator.sendBeacon("/done") }</script>"""


def texts(seen):
    return [line.text for line in seen.lines[:20]]


def control(seen, name):
    return next((one for one in seen.controls if one.name == name), None)


CHANGES = {
    "first.firstChild.data = 'Second'": lambda seen: "Second" in texts(seen),
    "sheet.sheet.insertRule('#first { display: none }')": lambda seen: "Second" not in texts(seen),
    "tip.showPopover()": lambda seen: "Tip" in texts(seen),
    "tip.hidePopover()": lambda seen: "Tip" not in texts(seen),
    "box.states.add('on')": lambda seen: "Boxed" in texts(seen),
    "host.attachShadow({ mode: 'open' }).append('Shadow')": lambda seen: "Shadow" in texts(seen),
    "name_.value = 'Ada'": lambda seen: control(seen, "Name").value == "Ada",
    "unseen.value = 'Bo'": lambda seen: control(seen, "Unseen").value == "Bo",
    "tick.checked = true": lambda seen: control(seen, "Tick").checked,
    "size.selectedIndex = 1": lambda seen: control(seen, "Size").value == "M",
    "go.focus()": lambda seen: control(seen, "Go").focused,
    "plain.addEventListener('click', () => {})": lambda seen: control(seen, "Plain"),
    "history.pushState(0, '', '?pushed')": lambda seen: seen.url.endswith("?pushed"),
    "location.hash = 'mark'": lambda seen: "Marked" in texts(seen),
}


def test_every_kind_of_change_shows_in_the_next_observation(site, agent):
    orders = queue.SimpleQueue()
    stream = (f"data: {order}\n\n" for order in iter(orders.get, None))
    routes = {"/orders": Reply(stream, headers={"Content-Type": "text/event-stream"}), "/done": ""}
    agent.open(site.serve({"/": page("Long", BODY + "<p>Some <b>bold</b> words" * 2000), **routes}))
    for number, (order, shows) in enumerate(CHANGES.items(), 1):
        before = agent.observe()
        assert before == agent.observe()
        assert not shows(before), order
        orders.put(order)
        eventually(lambda: len(site.posted("/done")) == number)  # noqa: B023
        assert shows(agent.observe()), order
    orders.put(None)
