// Watches the document change, and remembers which parts change by themselves.

import { ask, TICKS, WHO_TICKS } from "./channel";

/** Elements whose text a poll or a clock rewrites. */
export const ticking = new WeakSet<Node>();

export const changes = {
  /** Counts the changes that something other than a poll or a clock made. */
  caused: 0,
  /** Whether anything at all has changed since the last reading. */
  sinceReading: true,
  /** `caused` when the last action began. */
  atAction: -1,
  onChange: (_ambient: boolean) => {},
};

const SHORT_TEXT = 120;

const observer = new MutationObserver((records) => {
  const ambient = ask("ambient") === true;
  changes.sinceReading = true;
  if (!ambient) changes.caused++;
  let onlyTicks = ambient;
  for (const { target, type } of ambient ? records : []) {
    const element = type === "characterData" ? target.parentNode : target;
    if (!element || type === "attributes") continue;
    if ((element.textContent ?? "").length < SHORT_TEXT) ticking.add(element);
    else onlyTicks = false;
  }
  changes.onChange(onlyTicks);
});

export function watch(root: Node): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

// A run resumed in its old tab gets a new reader. The old one, still there, tells it what has ticked meanwhile.
const hear = (event: Event) => ticking.add(event.target as Node);
addEventListener(TICKS, hear, true);
dispatchEvent(new Event(WHO_TICKS));
removeEventListener(TICKS, hear, true);
addEventListener(WHO_TICKS, () => {
  for (const element of document.querySelectorAll("*")) {
    if (ticking.has(element)) element.dispatchEvent(new Event(TICKS));
  }
});

// Parsing is not a change, and observing it would slow every load.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => watch(document));
else watch(document);
