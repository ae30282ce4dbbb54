// The tree as it is drawn: shadow roots entered, slots filled.

import { changes, watch } from "./changes";
import { SEALED } from "./channel";
import { hearListeners } from "./roles";

const SUSPECTS = 200;

const closedRoots = new WeakMap<Element, ShadowRoot>();
/** A closed root does not say which of its slots took an element. */
const slots = new WeakMap<Node, Element>();
const sealed = new WeakSet<EventTarget>();
const examined = new WeakSet<Element>();
/** Elements that may hide a closed shadow root, which only the browser can open for us. */
export const suspects: Element[] = [];

function hearSeals(root: EventTarget): void {
  root.addEventListener(SEALED, (event) => sealed.add(event.composedPath()[0] as EventTarget), true);
}
hearSeals(window);

export function unseal(root: ShadowRoot): void {
  changes.sinceReading = true;
  closedRoots.set(root.host, root);
  hearSeals(root);
  hearListeners(root);
}

/** The probe reports the roots that it saw made. Any other shows as an element with a size and nothing in it. */
function maySeal(element: Element, name: string): boolean {
  if (sealed.has(element)) return true;
  const canHost = name === "div" || name.includes("-");
  const empty = canHost && !element.firstElementChild && !element.textContent?.trim();
  return empty && element.getBoundingClientRect().height > 12;
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** What is drawn in place of the element's own children, if anything is. */
export function standInsOf(element: Element, name: string): Iterable<Node> | undefined {
  const root = shadowOf(element);
  if (root) {
    watch(root);
    return root.childNodes;
  }
  if (suspects.length < SUSPECTS && maySeal(element, name) && !examined.has(element)) {
    examined.add(element);
    suspects.push(element);
  }
  if (name !== "slot" || !(element instanceof HTMLSlotElement)) return undefined;
  const slotted = element.assignedNodes();
  for (const node of slotted) slots.set(node, element);
  return slotted.length ? slotted : undefined;
}

export function parentOf(node: Element): Element | null {
  const slot = node.assignedSlot ?? slots.get(node);
  return slot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

export function isWithin(inner: Element | null, outer: Element): boolean {
  let node = inner;
  while (node && node !== outer) node = parentOf(node);
  return node === outer;
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element)?.activeElement ?? null;
  return element;
}

/** Text belongs to its host even where a slot draws it, so a point on it is traced to that slot. */
function slotAt(root: ShadowRoot, x: number, y: number): Element | undefined {
  return root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root);
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  for (;;) {
    const root = element && shadowOf(element);
    const hit = root?.elementFromPoint(x, y);
    const inner = root && hit === element ? slotAt(root, x, y) : hit;
    if (!inner || inner === element) return element;
    element = inner;
  }
}
