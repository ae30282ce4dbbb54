// Keeps the last reading of a large document, for as long as nothing that it was made from has changed.

import { changes } from "./changes";
import type { Reading } from "./model";
import { learnListeners } from "./roles";
import { focusedElement } from "./tree";
import { fields, readDocument } from "./walk";

/** Below this, a walk takes no longer than finding out whether it is needed. */
const MANY_ELEMENTS = 3000;

let kept: { reading: Reading; drawn: string; unmarked: string; focused: Element | null } | undefined;

addEventListener("scroll", forgetReading, { capture: true, passive: true });

export function forgetReading(): void {
  kept = undefined;
}

export function isLarge(): boolean {
  return document.getElementsByTagName("*").length > MANY_ELEMENTS;
}

/** What a script can change without touching the tree or its styles. */
function unmarkedState(): string {
  const held = (fields as HTMLInputElement[]).map((field) =>
    field instanceof HTMLSelectElement
      ? [...field.selectedOptions].map((option) => option.index)
      : [field.value, field.checked],
  );
  return JSON.stringify([location.href, scrollX, scrollY, learnListeners(), held]);
}

/** `drawn` is the browser's count of the times that it has worked out styles and layout, or empty if it gave none. */
export function currentReading(label: string, renew: boolean, drawn: string): Reading {
  const same = kept?.drawn === drawn && kept.unmarked === unmarkedState() && kept.focused === focusedElement();
  if (kept && same && !changes.sinceReading) return kept.reading;
  const reading = readDocument(label, renew);
  kept = drawn ? { reading, drawn, unmarked: unmarkedState(), focused: focusedElement() } : undefined;
  return reading;
}
