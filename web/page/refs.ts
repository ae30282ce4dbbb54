// A ref names one element of one document for as long as both live: the document's label, then a serial number.

interface Seen {
  element: WeakRef<Element>;
  /** What the element was when it was last read; a node that is reused for other content is another control. */
  identity: string;
  card?: WeakRef<Element>;
}

const ATTRIBUTE_LIMIT = 2000;

const serials = new WeakMap<Element, number>();
const seen = new Map<number, Seen>();
/** Lines of plain text can be pointed at too. Each is known by its first node, which is cheaper than an identity. */
const texts = new Map<number, { node: Text; data: string; element: Element }>();
let lastSerial = 0;
let scrolled = false;

function identify(element: Element, card?: Element): string {
  const own = element.matches("input,select,textarea,[contenteditable]") ? "" : element.textContent?.slice(0, 200);
  const attributes = ["aria-label", "href", "name", "formaction"].map((name) =>
    element.getAttribute(name)?.slice(0, ATTRIBUTE_LIMIT),
  );
  return [own, ...attributes, card?.textContent?.slice(0, 400).replace(/\d+:\d\d|\d+ ?\w+ ago/g, "")].join("\n");
}

function serialOf(element: Element): number {
  let serial = serials.get(element);
  if (serial === undefined) {
    serial = ++lastSerial;
    serials.set(element, serial);
  }
  return serial;
}

export function refOf(element: Element, label: string): string {
  return `${label}e${serialOf(element)}`;
}

export function refOfText(node: Text, element: Element, label: string): string {
  texts.set(serialOf(element), { node, data: node.data, element });
  return refOf(element, label);
}

export function markScrolled(): void {
  scrolled = true;
}

/**
 * Begins a reading. An element that a scroll gave other content is a recycled row, and loses its ref. With `renew`,
 * so does any that has changed: a caller may still hold its ref from an older reading.
 */
export function forgetAll(renew: boolean): void {
  for (const serial of scrolled || renew ? [...seen.keys(), ...texts.keys()] : []) {
    const element = seen.get(serial)?.element.deref() ?? texts.get(serial)?.element;
    if (element && !unchanged(serial)) serials.delete(element);
  }
  scrolled = false;
  seen.clear();
  texts.clear();
}

export function remember(element: Element, card?: Element): void {
  const entry = { element: new WeakRef(element), identity: identify(element, card), card: card && new WeakRef(card) };
  seen.set(serialOf(element), entry);
}

function unchanged(serial: number): Element | undefined {
  const entry = seen.get(serial);
  if (!entry) {
    const text = texts.get(serial);
    return text?.node.isConnected && text.node.data === text.data ? text.element : undefined;
  }
  const element = entry.element.deref();
  return element?.isConnected && identify(element, entry.card?.deref()) === entry.identity ? element : undefined;
}

/** The element, if it is still what it was at the last reading. */
export function resolve(ref: string): Element | undefined {
  return unchanged(Number(ref.slice(ref.lastIndexOf("e") + 1)));
}
