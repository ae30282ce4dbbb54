// The page reader, with what a person who watches their own tab needs besides.

import "../../page/reader";
import { drawnAs } from "../../page/proxies";
import { resolve } from "../../page/refs";
import { focusedElement } from "../../page/tree";
import type { Services } from "../calls";

const MARK = { outline: "3px solid #0b9e8e", outlineOffset: "2px", boxShadow: "0 0 0 8px #5fd4c366" };

let marked: Element | undefined;

/** An animation adds nothing to the document, so neither the page nor the reader takes it for a change. */
function highlight(ref: string, duration: number): void {
  const element = resolve(ref);
  if (!element) return;
  const drawn = element.checkVisibility({ opacityProperty: true }) ? element : (drawnAs(element)[0] ?? element);
  const { top, bottom } = drawn.getBoundingClientRect();
  // A mark that is only renewed must not take the scrolling from the person.
  if (drawn !== marked && (top < 0 || bottom > innerHeight))
    drawn.scrollIntoView({ block: "center", behavior: "instant" });
  marked = drawn;
  drawn.animate([MARK, MARK], duration);
}

let entries: object[] = [];
let awaited: ((entries: object[]) => void)[] = [];
let wanted = false;

addEventListener(
  "input",
  (event) => {
    const field = focusedElement();
    if (!(wanted && event.isTrusted && event instanceof InputEvent && field instanceof HTMLInputElement)) return;
    const label = field.name || field.id || field.type;
    entries.push({ label, value: field.value.toWellFormed(), secret: field.type === "password" });
    awaited.shift()?.(entries.splice(0));
    wanted = entries.length < 100; // Past that, nobody is listening any more.
  },
  true,
);

/** Waits for the person to type, and gives each state that their field has been in since the last call. */
function nextEntries(isFirst: boolean): Promise<object[]> | object[] {
  if (isFirst) [entries, awaited] = [[], []];
  wanted = true;
  if (entries.length) return entries.splice(0);
  return new Promise((resolve) => awaited.push(resolve));
}

export const reader: Services = Object.assign((globalThis as unknown as { jevelin: Services }).jevelin, {
  highlight,
  nextEntries,
});
