// Controls that a person sees as something other than their own element.

import type { Found } from "./context";

const CODE_LENGTHS = { least: 4, most: 12 };
const CODE_DEPTH = 4;
const TOGGLE = "input[type=checkbox],input[type=radio]";
const ANY_CONTROL = "a[href],button,input,select,textarea";

/** The elements that take a click on a control's behalf: its labels, or the drawing beside a toggle that has none. */
export function drawnAs(element: Element): Element[] {
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  const wrapper = element.parentElement;
  const alone = element.matches(TOGGLE) && wrapper?.querySelectorAll(ANY_CONTROL).length === 1;
  const drawing = alone && !labels.length && wrapper && getComputedStyle(wrapper).cursor === "pointer";
  return drawing ? [wrapper] : labels;
}

/** A drawn list often keeps a native one beside it, out of sight. If that cannot be used, it lends its options. */
export function mergeDrawnLists(found: Found[]): void {
  found.forEach(({ control, element }, index) => {
    const standsIn = control.hidden || (element.ariaHidden === "true" && !control.name);
    if (control.role !== "select" || !standsIn) return;
    const beside = [found[index + 1], found[index - 1]].filter((one) =>
      element.parentElement?.contains(one?.element ?? null),
    );
    const drawn = beside.find((one) => one?.control.role === "combobox" && !one.control.hidden)?.control;
    if (!drawn || drawn.options) return;
    const { options, required, filled } = control;
    Object.assign(drawn, { name: control.name || drawn.name, options, required, filled });
    control.hidden = true;
  });
}

function holdsOneCharacter(input: HTMLInputElement): boolean {
  if (!/^(text|tel|number|password)$/.test(input.type)) return false;
  const numbered = /\b(digit|character|otp input) ?\d/i.test(input.ariaLabel ?? "");
  return input.maxLength === 1 || input.getAttribute("size") === "1" || numbered;
}

/** The row of one-character boxes that an input belongs to. Together they are one field. */
export function codeBoxes(element: Element): HTMLInputElement[] | undefined {
  if (!(element instanceof HTMLInputElement) || !holdsOneCharacter(element)) return undefined;
  let around = element.parentElement;
  for (let depth = 0; around && depth < CODE_DEPTH; depth++, around = around.parentElement) {
    const boxes = [...around.querySelectorAll("input")].filter(holdsOneCharacter);
    if (boxes.length >= CODE_LENGTHS.least) return boxes.length <= CODE_LENGTHS.most ? boxes : undefined;
  }
  return undefined;
}

/** Some code editors take keys in a speck of a text area, and draw the text themselves. This is that drawing. */
export function editorAround(element: Element): HTMLElement | undefined {
  if (element.localName !== "textarea" || element.hasAttribute("name") || !element.checkVisibility()) return undefined;
  const { position, opacity } = getComputedStyle(element);
  const clipped = element.clientWidth < 12 || element.parentElement?.clientHeight === 0;
  if (position !== "absolute" || !(clipped || opacity === "0")) return undefined;
  let around = element.parentElement;
  while (around && around.clientHeight < 12) around = around.parentElement;
  return around ?? undefined;
}
