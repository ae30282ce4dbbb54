// What every action starts from: its target, still as it was read, and a mark in time for settling.

import { changes } from "./changes";
import { ask } from "./channel";
import { isChecked, isDisabled } from "./describe";
import { resolve } from "./refs";
import { forgetReading } from "./reuse";

export interface Refusal {
  refused: string;
}

export const STALE = { refused: "the control changed or left the page" };

export function begin(): void {
  ask("begin");
  forgetReading();
  changes.atAction = changes.caused;
}

export function usable(ref: string): Element | Refusal {
  const element = resolve(ref);
  if (!element) return STALE;
  return isDisabled(element) ? { refused: "the control is disabled" } : element;
}

export function markToSave(ref: string): void {
  const link = resolve(ref);
  if (link instanceof HTMLAnchorElement && !link.hasAttribute("download")) link.download = "";
}

export function checked(ref: string): boolean | Refusal {
  const element = usable(ref);
  return element instanceof Element ? isChecked(element) : element;
}
