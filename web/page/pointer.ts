// The page's half of a click: where to press so that it reaches its target, and whether it did.
// The input itself comes from the browser, so that it is trusted.

import { nameOf } from "./describe";
import { drawnAs } from "./proxies";
import { nextFrame } from "./settle";
import { begin, type Refusal, usable } from "./target";
import { elementAt, isWithin, shadowOf } from "./tree";

interface Point {
  x: number;
  y: number;
}

const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];
const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "contextmenu"];

/** Presses that the extension makes itself, in a browser that offers it no trusted input. */
export const simulated = new WeakSet<Event>();

let aimedAt: Element | undefined;
let press: "awaited" | "arrived" | "intercepted" = "awaited";

function reaches(hit: Element | null, target: Element): boolean {
  // A button inside a clickable row is a control of its own.
  const button = hit?.closest(
    target.matches("tr,[role=row]") ? "button,[role=button],a[href],input" : "button,[role=button]",
  );
  if (button && button !== target && !target.matches("a,[role]:not([role=row])") && target.contains(button))
    return false;
  if (isWithin(hit, target)) return true;
  // A link inside a label takes the click for itself.
  return !hit?.closest("a[href]") && drawnAs(target).some((surface) => isWithin(hit, surface));
}

/** The page can move between aiming and the click. A press that arrives elsewhere is swallowed, with its release. */
function guardPress(event: Event): void {
  if (!aimedAt || !(event.isTrusted || simulated.has(event))) return;
  if (event.type === "pointerdown" && press === "awaited") {
    const seen = event.composedPath()[0] as Element;
    const { clientX, clientY } = event as PointerEvent;
    // A closed shadow root keeps its part of the path from us.
    const hit = shadowOf(seen)?.mode === "closed" ? elementAt(clientX, clientY) : seen;
    press = !(aimedAt instanceof HTMLIFrameElement) && reaches(hit, aimedAt) ? "arrived" : "intercepted";
  }
  if (press !== "intercepted") return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** At once, to come before the page's own listeners, and for each click, since `document.open` drops them all. */
function listen(): void {
  for (const type of POINTER_EVENTS) addEventListener(type, guardPress, true);
}
listen();

function pointOn(target: Element): Point | Element | null {
  let blocker: Element | null = null;
  for (const surface of [target, ...drawnAs(target)]) {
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

function missed(blocker: Element | null): Refusal {
  if (!blocker) return { refused: "the control is not visible" };
  const name = nameOf(blocker, blocker.textContent ?? "", false) || blocker.localName;
  return { refused: `the control is covered by "${name}"` };
}

function arm(target: Element, forClick: boolean): void {
  listen();
  aimedAt = forClick ? target : undefined;
  press = "awaited";
  begin();
}

/** Where to click so that the click reaches the control and nothing else. */
export function aim(ref: string, forClick: boolean): Point | Refusal {
  const element = usable(ref);
  return element instanceof Element ? aimAt(element, forClick) : element;
}

/** What is dropped on a heading is meant for the list under it. */
export function aimDrop(ref: string): Point | Refusal {
  const element = usable(ref);
  if (!(element instanceof Element)) return element;
  const list = element.closest("h1,h2,h3,h4,h5,h6,[role=heading],header,legend")?.nextElementSibling;
  const point = list && aimAt(list, false);
  return point && !("refused" in point) ? point : aimAt(element, false);
}

function aimAt(element: Element, forClick: boolean): Point | Refusal {
  let found = pointOn(element);
  for (const block of ALIGNMENTS) {
    if (found && !(found instanceof Element)) break;
    const drawn = element.checkVisibility() ? element : (drawnAs(element)[0] ?? element);
    drawn.scrollIntoView({ block, inline: "center", behavior: "instant" });
    found = pointOn(element);
  }
  if (!found || found instanceof Element) return missed(found);
  arm(element, forClick);
  return found;
}

/** A point of a frame's viewport as a point of ours, scrolled clear of whatever lies over the frame. */
export async function aimThrough(ref: string, inner: Point, forClick: boolean): Promise<Point | Refusal> {
  const frame = usable(ref);
  if (!(frame instanceof HTMLElement)) return frame as Refusal;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const outer = (): Point => {
    const box = frame.getBoundingClientRect();
    const scale = box.width / frame.offsetWidth;
    return {
      x: box.left + (frame.clientLeft + Number.parseFloat(paddingLeft) + inner.x) * scale,
      y: box.top + (frame.clientTop + Number.parseFloat(paddingTop) + inner.y) * scale,
    };
  };
  const hit = () => elementAt(outer().x, outer().y);
  // A scroll that the frame asked for arrives with a later drawing, and so does the browser's map of where frames lie.
  await nextFrame();
  for (const share of [0.5, 0.85, 0.15]) {
    if (hit() === frame) break;
    frame.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    scrollBy({ top: outer().y - innerHeight * share, behavior: "instant" });
    await nextFrame();
    await nextFrame();
  }
  if (hit() !== frame) return missed(hit());
  arm(frame, forClick);
  return outer();
}

/** Ends the watch over a click, and says what became of it. */
export function landed(): typeof press {
  aimedAt = undefined;
  return press;
}
