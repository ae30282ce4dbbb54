// The page's half of typing: put the caret in the field, and read back what the field made of the text.

import { changes } from "./changes";
import { isEditable, textIn } from "./describe";
import { tidy } from "./model";
import { codeBoxes, editorAround } from "./proxies";
import { resolve } from "./refs";
import { hasWorkSince, settle } from "./settle";
import { begin, type Refusal, STALE, usable } from "./target";
import { focusedElement, isWithin } from "./tree";

const NO_KEYBOARD = { refused: "the control does not take the keyboard" };
const HANDOVER_MS = 300;
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const DIALLING_PREFIX = /^\+\d{1,3}/;

let typedInto: Element | undefined;

function usableElement(ref: string): HTMLElement | Refusal {
  const element = usable(ref);
  return element instanceof Element && !(element instanceof HTMLElement) ? STALE : element;
}

function isMasked(field: Element): boolean {
  return (field as HTMLInputElement).type === "password";
}

/** An editor keeps a selection of its own, which only keys can move. */
function select(field: Element, range: [number, number] | null): "field" | "editor" {
  typedInto = field;
  if (editorAround(field)) return "editor";
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    const at = (index: number) => (index < 0 ? field.value.length : [...field.value].slice(0, index).join("").length);
    if (!range) field.select();
    else if (field.selectionStart === null) return "editor";
    else field.setSelectionRange(at(range[0]), at(range[1]));
    return "field";
  }
  return "editor";
}

/** Focuses a field and selects what the text will replace: everything, or a range; -1 is the end. */
export async function focus(ref: string, range: [number, number] | null): Promise<"field" | "editor" | Refusal> {
  const element = usableElement(ref);
  if (!(element instanceof Element)) return element;
  if ((element as HTMLInputElement).readOnly) return { refused: "the field is read-only" };
  const earlier = focusedElement();
  const began = performance.now();
  begin();
  element.focus();
  await Promise.resolve();
  // A field may hand the keyboard to another that it opens, or that takes its place.
  if (changes.caused !== changes.atAction || hasWorkSince(began)) await settle("glance", false, HANDOVER_MS);
  const field = focusedElement();
  if (!field || !isEditable(field)) return NO_KEYBOARD;
  const successor = field !== earlier && isMasked(field) === isMasked(element);
  return isWithin(field, element) || successor ? select(field, range) : NO_KEYBOARD;
}

/** After a click on a field: selects all in the field that now has the keyboard, if it is of the same sort. */
export async function focusAfterClick(): Promise<"field" | "editor" | Refusal> {
  await settle("brisk", false, HANDOVER_MS);
  const field = focusedElement();
  const fits = field && typedInto && isEditable(field) && isMasked(field) === isMasked(typedInto);
  return fits ? select(field, null) : NO_KEYBOARD;
}

/** Focuses one of a code's boxes. The count lets a code of the wrong length be turned down before any is typed. */
export function focusBox(ref: string, index: number, length: number): Refusal | null {
  const first = index ? typedInto : usableElement(ref);
  if (first && !(first instanceof Element)) return first;
  const boxes = first?.isConnected ? codeBoxes(first) : undefined;
  if (!boxes) return STALE;
  if (boxes.length !== length) return { refused: `the code has ${boxes.length} characters` };
  if (!index) begin();
  typedInto = first;
  boxes[index]?.focus();
  boxes[index]?.select();
  return boxes.includes(focusedElement() as HTMLInputElement) ? null : NO_KEYBOARD;
}

/** Focuses a control for a key press, leaving its caret where it is. */
export function focusForKey(ref: string): Refusal | null {
  const element = usableElement(ref);
  if (!(element instanceof Element)) return element;
  begin();
  element.focus();
  const field = focusedElement();
  return isWithin(field, element) || (field === typedInto && isEditable(element)) ? null : NO_KEYBOARD;
}

/** How far a drawn slider is from a value. */
export async function distanceTo(ref: string, text: string): Promise<number | Refusal> {
  await settle("glance", false, HANDOVER_MS);
  const slider = resolve(ref) ?? focusedElement();
  const distance = Number(text) - Number(slider?.getAttribute("aria-valuenow") ?? Number.NaN);
  return Number.isFinite(distance) ? distance : { refused: "the slider does not take that value" };
}

export function beginUpload(ref: string, count: number): Refusal | null {
  const element = usable(ref);
  if (!(element instanceof HTMLInputElement)) return element instanceof Element ? STALE : element;
  begin();
  return count > 1 && !element.multiple ? { refused: "the field takes one file" } : null;
}

function bare(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
}

/** A field may add punctuation, a dialling prefix or zero cents. It may not move a decimal point. */
function amountsTo(held: string, text: string): boolean {
  const amount = held.replace(/[\p{Sc}\s%]/gu, "");
  if (PLAIN_NUMBER.test(text) && /^-?[\d.,]*[.,]\d\d?$/.test(amount)) {
    return Number(amount.replace(/[.,](?!\d\d?$)/g, "").replace(",", ".")) === Number(text);
  }
  if (!bare(text)) return held.trim() === text.trim();
  return bare(held) === bare(text) || bare(held.replace(DIALLING_PREFIX, "")) === bare(text);
}

/** Null if the field took the text, allowing for its own formatting; otherwise what it holds. */
export async function readBack(text: string, whole: boolean): Promise<string | null> {
  const field = () => (typedInto?.isConnected ? typedInto : focusedElement());
  const held = () => {
    const now = field();
    return now && isEditable(now) ? textIn(now) : "";
  };
  const took = () => {
    // An editor that draws its own text also draws line numbers, and only the lines in view.
    if (editorAround(field() ?? document.body)) return bare(held()).includes(bare(text.trim().split("\n").pop() ?? ""));
    return whole ? amountsTo(held(), text) : bare(held()).includes(bare(text));
  };
  if (!took()) await settle("brisk", false, HANDOVER_MS);
  return took() ? null : tidy(held(), 200);
}

function announce(element: Element): void {
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

function setValue(field: HTMLInputElement, text: string): Refusal | null {
  const earlier = field.value;
  field.value = text;
  if (field.type === "range" ? Number(field.value) === Number(text) : field.value || !text) return null;
  field.value = earlier;
  return { refused: `the field does not take that value, and holds "${earlier}"` };
}

/** A native list has no page element to click, and a native date has no text to type, so both are set. */
export function choose(ref: string, text: string, on: boolean): Refusal | null {
  const element = usableElement(ref);
  if (!(element instanceof Element)) return element;
  begin();
  element.focus();
  if (element instanceof HTMLSelectElement) {
    const option = [...element.options].find((one) => !one.disabled && tidy(one.label, 200) === text);
    if (!option) return { refused: "the list has no such option" };
    option.selected = on;
  } else {
    const refusal = element instanceof HTMLInputElement ? setValue(element, text) : STALE;
    if (refusal) return refusal;
  }
  announce(element);
  return null;
}
