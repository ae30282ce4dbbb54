// The page's half of an action: check the target, say where it is, and read back what happened.
// The input itself comes from the browser, so that it is trusted.

import { changes } from "./changes";
import { ask } from "./channel";
import { isChecked, isDisabled, isEditable, nameOf, textIn } from "./describe";
import { tidy } from "./model";
import { resolve } from "./refs";
import { elementAt, focusedElement, isWithin } from "./tree";

export interface Refusal {
  refused: string;
}

const STALE = { refused: "the control changed or left the page" };
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];
const FRAME_LIMIT_MS = 1000;
const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

let aimedAt: Element | undefined;
let intercepted = false;
let typedInto: Element | undefined;

function labelsOf(element: Element): Element[] {
  return [...((element as HTMLInputElement).labels ?? [])];
}

function reaches(hit: Element | null, target: Element): boolean {
  if (isWithin(hit, target)) return true;
  // A link inside a label takes the click for itself.
  return !hit?.closest("a[href]") && labelsOf(target).some((label) => isWithin(hit, label));
}

// The page can move between aiming and the click. A press that arrives elsewhere is swallowed, with its release.
for (const type of POINTER_EVENTS) {
  addEventListener(
    type,
    (event) => {
      if (!aimedAt || !event.isTrusted) return;
      if (type === "pointerdown") intercepted = !reaches(event.composedPath()[0] as Element, aimedAt);
      if (!intercepted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}

export function begin(): void {
  ask("begin");
  changes.atAction = changes.caused;
}

function usable(ref: string): Element | Refusal {
  const element = resolve(ref);
  if (!element) return STALE;
  return isDisabled(element) ? { refused: "the control is disabled" } : element;
}

function pointOn(target: Element): { x: number; y: number } | Element | null {
  let blocker: Element | null = null;
  for (const surface of [target, ...labelsOf(target)]) {
    for (const box of [...surface.getClientRects(), ...(surface.firstElementChild?.getClientRects() ?? [])]) {
      const left = Math.max(box.left, 0);
      const top = Math.max(box.top, 0);
      const width = Math.min(box.right, innerWidth) - left;
      const height = Math.min(box.bottom, innerHeight) - top;
      if (width < 1 || height < 1) continue;
      for (const across of [0.5, 0.1, 0.9]) {
        const point = { x: left + width * across, y: top + height / 2 };
        const hit = elementAt(point.x, point.y);
        if (reaches(hit, target)) return point;
        blocker ??= hit;
      }
    }
  }
  return blocker;
}

/** Where to click so that the click reaches the control and nothing else. */
export function aim(ref: string, forClick: boolean): { x: number; y: number } | Refusal {
  const element = usable(ref);
  if (!(element instanceof Element)) return element;
  let found = pointOn(element);
  for (const block of ALIGNMENTS) {
    if (found && !(found instanceof Element)) break;
    const drawn = element.checkVisibility() ? element : (labelsOf(element)[0] ?? element);
    drawn.scrollIntoView({ block, inline: "center", behavior: "instant" });
    found = pointOn(element);
  }
  if (!found) return { refused: "the control is not visible" };
  if (found instanceof Element) {
    return {
      refused: `the control is covered by "${nameOf(found, found.textContent ?? "", false) || found.localName}"`,
    };
  }
  aimedAt = forClick ? element : undefined;
  intercepted = false;
  begin();
  return found;
}

/** Ends the watch over a click, and says whether it arrived. */
export function landed(): boolean {
  aimedAt = undefined;
  return !intercepted;
}

export function checked(ref: string): boolean | Refusal {
  const element = usable(ref);
  return element instanceof Element ? isChecked(element) : element;
}

/** Focuses a field and selects what the text will replace: everything, or a range; -1 is the end. */
export function focus(ref: string, range: [number, number] | null): Refusal | null {
  const element = usable(ref);
  if (!(element instanceof HTMLElement)) return element instanceof Element ? STALE : element;
  begin();
  element.focus();
  const field = focusedElement();
  if (!field || !isWithin(field, element)) return { refused: "the control does not take the keyboard" };
  typedInto = field;
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    const at = (index: number) => (index < 0 ? field.value.length : [...field.value].slice(0, index).join("").length);
    if (range) field.setSelectionRange(at(range[0]), at(range[1]));
    else field.select();
  } else if (isEditable(field)) {
    getSelection()?.selectAllChildren(field);
    if (range) getSelection()?.collapseToEnd();
  }
  return null;
}

/** Focuses a control for a key press, leaving its caret where it is. */
export function focusForKey(ref: string): Refusal | null {
  const element = usable(ref);
  if (!(element instanceof HTMLElement)) return element instanceof Element ? STALE : element;
  begin();
  element.focus();
  return isWithin(focusedElement(), element) ? null : { refused: "the control does not take the keyboard" };
}

/** Null if the field took the text, allowing for its own punctuation; otherwise what it holds. */
export function readBack(text: string, whole: boolean): string | null {
  const field = typedInto?.isConnected ? typedInto : focusedElement();
  const held = field && isEditable(field) ? textIn(field) : "";
  const bare = (value: string) => value.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const took = whole ? bare(held) === bare(text) && !held === !text : bare(held).includes(bare(text));
  return took ? null : tidy(held, 200);
}

function announce(element: Element): void {
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** A native list has no page element to click, and a native date has no text to type, so both are set. */
export function choose(ref: string, text: string): Refusal | null {
  const element = usable(ref);
  if (element instanceof HTMLSelectElement) {
    const option = [...element.options].find((one) => !one.disabled && tidy(one.label, 200) === text);
    if (!option) return { refused: "the list has no such option" };
    begin();
    element.focus();
    option.selected = true;
  } else if (element instanceof HTMLInputElement) {
    begin();
    element.focus();
    element.value = text;
    if (!element.value) return { refused: "the field does not take that value" };
  } else return element instanceof Element ? STALE : element;
  announce(element);
  return null;
}

/** A page hears of a scroll only with the next frame, and a hidden tab may draw none. */
function nextFrame(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, FRAME_LIMIT_MS);
  });
}

/** Scrolls the document by one screen. Says whether it moved. */
export async function scroll(direction: number): Promise<boolean> {
  begin();
  const panes = [document.scrollingElement, ...document.querySelectorAll("main,[role=main],div")];
  for (const pane of panes) {
    if (!pane || pane.scrollHeight <= pane.clientHeight + 1 || pane.clientHeight < innerHeight / 3) continue;
    const from = pane.scrollTop;
    pane.scrollBy({ top: direction * pane.clientHeight * 0.9, behavior: "instant" });
    if (pane.scrollTop === from) continue;
    await nextFrame();
    return true;
  }
  return false;
}
