// What a person can see of an element.

import type { Control } from "./model";
import { drawnAs, editorAround } from "./proxies";

const styles = new WeakMap<Element, CSSStyleDeclaration>();

/** A computed style is live, so one serves every reading. */
export function styleOf(element: Element): CSSStyleDeclaration {
  let style = styles.get(element);
  if (!style) {
    style = getComputedStyle(element);
    styles.set(element, style);
  }
  return style;
}

export function hides(element: Element, style: CSSStyleDeclaration, display: string): boolean {
  if (display === "none" || style.visibility !== "visible") return true;
  const parent = element.parentElement;
  if (parent?.localName === "details" && !parent.hasAttribute("open")) return element.localName !== "summary";
  if (display === "inline" || display === "contents" || style.overflowY === "visible") return false;
  if ((element.clientHeight > 0 && element.clientWidth > 0) || element.matches("html,body,input")) return false;
  return !editorAround(element.firstElementChild ?? element);
}

export function outOfSight(element: Element): boolean {
  const box = element.getBoundingClientRect();
  const empty = (box.width === 0 || box.height === 0) && !element.firstElementChild;
  return empty || (box.right <= 0 && box.right + scrollX <= 0);
}

const FAINTEST = 0.1;

/** It takes up room and clicks, and no one sees it. One that is fading in will be seen. */
export function isSeeThrough(element: Element): boolean {
  let opacity = 1;
  for (let at: Element | null = element; at; at = at.parentElement ?? (at.getRootNode() as ShadowRoot).host) {
    const own = Number(styleOf(at).opacity);
    if (own < 1 && !at.getAnimations().length) opacity *= own;
  }
  return opacity < FAINTEST || element.getBoundingClientRect().bottom + scrollY <= 0;
}

export function scrolls(element: Element, style: CSSStyleDeclaration): boolean {
  const overflow = style.overflowY;
  // A list that draws its own scroll bar hides the browser's, and is far longer than its window.
  const least = overflow === "hidden" ? 3 : 1;
  return overflow !== "visible" && element.scrollHeight > least * element.clientHeight + 1;
}

/** A styled toggle is worked through its label, and a file input is filled with no click at all. */
export function isDrawnOtherwise(control: Control, element: Element): boolean {
  if (control.kind === "file") return !!element.parentElement?.checkVisibility();
  if (control.checked !== undefined) return drawnAs(element).some((surface) => surface.checkVisibility());
  return control.kind === "multiline" && !!editorAround(element);
}

export function isSetApart(element: Element, style: CSSStyleDeclaration): boolean {
  const before = element.previousSibling;
  return before instanceof Element && (style.marginLeft !== "0px" || styleOf(before).marginRight !== "0px");
}
