// Watches the document change, and remembers which parts change by themselves.

import { ask } from "./channel";

/** Elements whose text a poll or a clock rewrites. */
export const ticking = new WeakSet<Node>();

export const changes = {
  /** Counts the changes that something other than a poll or a clock made. */
  caused: 0,
  /** `caused` when the last action began. */
  atAction: -1,
  onChange: (_ambient: boolean) => {},
};

const SHORT_TEXT = 120;

const observer = new MutationObserver((records) => {
  const ambient = ask("ambient") === true;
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

// Parsing is not a change, and observing it would slow every load.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => watch(document));
else watch(document);
