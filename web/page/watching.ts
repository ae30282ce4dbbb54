// What a live view of the page needs: where a target is, and what a person is doing.

import { resolve } from "./refs";

type Box = [left: number, top: number, width: number, height: number];

/** Where a control is or, given a box inside a frame, where that box is in the document around the frame. */
export function boxOf(ref: string, inside: Box | null): Box | null {
  const element = resolve(ref);
  if (!element) return null;
  const before = element.getBoundingClientRect();
  if (!inside && (before.top < 0 || before.bottom > innerHeight))
    element.scrollIntoView({ block: "center", behavior: "instant" });
  const { left, top, width, height } = element.getBoundingClientRect();
  if (!inside) return [left, top, width, height];
  return [left + element.clientLeft + inside[0], top + element.clientTop + inside[1], inside[2], inside[3]];
}

export function focused(): object | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  if (!(element instanceof HTMLElement) || element instanceof HTMLIFrameElement || !document.hasFocus()) return null;
  drawListsInPage();
  const field = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : null;
  const text = element === document.body || element.isContentEditable ? "" : element.innerText;
  const secret = field?.type === "password";
  const label = element.ariaLabel || field?.labels?.[0]?.innerText || field?.placeholder || field?.name || text;
  return {
    label: label.trim().slice(0, 80).toWellFormed(),
    value: (field?.value ?? (element.isContentEditable ? element.innerText : "")).toWellFormed(),
    selection: secret ? "" : String(getSelection()).slice(0, 100_000).toWellFormed(),
    secret,
  };
}

let lists: CSSStyleSheet | undefined;

/** The browser opens a native list in a window of its own, which no picture of the page shows. */
export function drawListsInPage(): void {
  if (!lists) {
    lists = new CSSStyleSheet();
    lists.replaceSync(
      "select:not([multiple],[size]):is(:hover,:focus-within,:open),::picker(select){appearance:base-select!important}",
    );
  }
  if (!document.adoptedStyleSheets.includes(lists)) document.adoptedStyleSheets.push(lists);
}
