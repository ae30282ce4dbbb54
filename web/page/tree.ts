// The tree as it is drawn: shadow roots entered, slots filled.

import { watch } from "./changes";

export function childrenOf(element: Element): Iterable<Node> {
  if (element.shadowRoot) {
    watch(element.shadowRoot);
    return element.shadowRoot.childNodes;
  }
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return slotted.length ? slotted : element.childNodes;
}

export function parentOf(node: Element): Element | null {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

export function isWithin(inner: Element | null, outer: Element): boolean {
  let node = inner;
  while (node && node !== outer) node = parentOf(node);
  return node === outer;
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  for (;;) {
    const inner = element?.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === element) return element;
    element = inner;
  }
}
