// A ref names one element of one document for as long as both live: the document's label, then a serial number.

interface Seen {
  element: WeakRef<Element>;
  /** What the element was when it was last read; a node that is reused for other content is another control. */
  identity: string;
  card?: WeakRef<Element>;
}

const serials = new WeakMap<Element, number>();
const seen = new Map<number, Seen>();
let lastSerial = 0;

function identify(element: Element, card?: Element): string {
  const own = element.matches("input,select,textarea,[contenteditable]") ? "" : element.textContent?.slice(0, 200);
  const attributes = ["aria-label", "href", "name", "formaction"].map((name) => element.getAttribute(name));
  return [own, ...attributes, card?.textContent?.slice(0, 400).replace(/\d+:\d\d|\d+ ?\w+ ago/g, "")].join("\n");
}

export function refOf(element: Element, label: string): string {
  let serial = serials.get(element);
  if (serial === undefined) {
    serial = ++lastSerial;
    serials.set(element, serial);
  }
  return `${label}e${serial}`;
}

export function forgetAll(): void {
  seen.clear();
}

export function remember(element: Element, card?: Element): void {
  const entry = { element: new WeakRef(element), identity: identify(element, card), card: card && new WeakRef(card) };
  seen.set(serials.get(element) ?? 0, entry);
}

/** The element, if it is still what it was at the last reading. */
export function resolve(ref: string): Element | undefined {
  const entry = seen.get(Number(ref.slice(ref.lastIndexOf("e") + 1)));
  const element = entry?.element.deref();
  return element?.isConnected && identify(element, entry?.card?.deref()) === entry?.identity ? element : undefined;
}
