// Firefox only: what simulated mouse and keyboard input have in common.

import { focusedElement } from "../../page/tree";

declare const browser: { runtime: { getFrameId(element: Element): number } };

export const FOCUSABLE = "a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]";
export const SPREADS = { bubbles: true, cancelable: true, composed: true };

/** 0 for anything but a frame. */
export function frameIdOf(element?: Element | null): number {
  return element?.matches("iframe,frame") ? Math.max(browser.runtime.getFrameId(element), 0) : 0;
}

export function modifiersOf(bits = 0): EventModifierInit {
  return { altKey: !!(bits & 1), ctrlKey: !!(bits & 2), metaKey: !!(bits & 4), shiftKey: !!(bits & 8) };
}

let focused = focusedElement();
let edited: Element | undefined;

/** The browser announces a change only when the field loses a focus that it really had. */
export function noteEdit(field: Element): void {
  edited = field;
}

export function announceChange(): void {
  const field = edited;
  edited = undefined;
  if (field?.matches("input,textarea")) field.dispatchEvent(new Event("change", { bubbles: true }));
}

let heardFocus = false;
addEventListener("focusin", (event) => (heardFocus ||= event.isTrusted), true);
addEventListener("focusout", (event) => (heardFocus ||= event.isTrusted), true);
addEventListener("change", (event) => (edited = event.isTrusted ? undefined : edited), true);

/** While the sidebar has the keyboard, the page is told of no move of its focus. */
export function announceFocus(): void {
  const [left, entered, wasHeard] = [focused, focusedElement(), heardFocus];
  [focused, heardFocus] = [entered, false];
  if (left === entered || wasHeard) return;
  if (edited !== entered) announceChange();
  const moves = [
    [left, entered, "blur", "focusout"],
    [entered, left, "focus", "focusin"],
  ] as const;
  for (const [target, relatedTarget, own, bubbling] of moves) {
    if (!target || target === document.body) continue;
    target.dispatchEvent(new FocusEvent(own, { relatedTarget, composed: true }));
    target.dispatchEvent(new FocusEvent(bubbling, { relatedTarget, composed: true, bubbles: true }));
  }
}
