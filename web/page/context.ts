// What surrounds a control: the row or card that tells it from its twins, and the opener that reveals it.

import { type Control, type Line, shorten, tidy } from "./model";
import { parentOf } from "./tree";

export interface Found {
  control: Control;
  element: Element;
  /** The outermost hidden element around a hidden control. */
  hiddenIn?: Element;
}

/** The lines that an element spans, and how many controls it holds. */
export interface Extent {
  first: number;
  end: number;
  firstControl: number;
  endControl: number;
}

const ROW = "tr,li,article,[role=row],[role=listitem],[role=article]";
const TEXT_FIELD = "textarea,select,input:not([type=hidden],[type=submit],[type=button],[type=number])";
const ROW_LIMIT = 300;
const CARD_LINES = 12;
const LONE_CARD_LINES = 4;
const OPENER_DEPTH = 3;

export class Cards {
  private readonly twins = new Map<string, number[]>();

  constructor(
    private readonly found: Found[],
    private readonly lines: Line[],
    private readonly extents: Map<Element, Extent>,
  ) {
    found.forEach(({ control }, index) => {
      const key = `${control.role} ${control.name}`;
      const known = this.twins.get(key);
      if (known) known.push(index);
      else this.twins.set(key, [index]);
    });
  }

  /** The card of the control at `index`, and its text without the buttons in it. */
  around(index: number): { card: Element; text: string } | undefined {
    const { control, element } = this.found[index] as Found;
    const neighbours = this.nearestTwins(index);
    const lone = neighbours.length === 0;
    let best: { card: Element; text: string } | undefined;
    for (let node = parentOf(element); node; node = parentOf(node)) {
      const extent = this.extents.get(node);
      if (!extent) continue;
      const isRow = node.matches(ROW);
      const holdsTwin = neighbours.some((twin) => twin >= extent.firstControl && twin < extent.endControl);
      const tooLong = extent.end - extent.first > (lone && !isRow ? LONE_CARD_LINES : CARD_LINES);
      if (holdsTwin || tooLong || node.matches("body,main") || (lone && node.querySelector(ROW))) break;
      if (!isRow && (node.localName === "p" || lone) && control.role === "link") continue;
      if (!isRow && node.querySelectorAll(TEXT_FIELD).length > (lone && control.name ? 0 : 2)) break;
      const text = this.textOf(extent, control);
      if (!text || (lone && !isRow && this.lines.slice(extent.first, extent.end).every((line) => line.only_controls)))
        continue;
      best = { card: node, text };
      if (isRow) break;
    }
    return best;
  }

  private nearestTwins(index: number): number[] {
    const { control } = this.found[index] as Found;
    const all = this.twins.get(`${control.role} ${control.name}`) as number[];
    if (all.length === 1) return [];
    let low = 0;
    for (let high = all.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if ((all[middle] as number) < index) low = middle + 1;
      else high = middle;
    }
    const differs = (twin?: number): twin is number =>
      twin !== undefined &&
      (!control.href || control.href.endsWith("#") || this.found[twin]?.control.href !== control.href);
    return [all[low - 1], all[low + 1]].filter(differs);
  }

  private textOf(extent: Extent, own: Control): string {
    let text = this.lines
      .slice(extent.first, extent.end)
      .map((line) => shorten(line.text, ROW_LIMIT))
      .join(" | ");
    if (text === own.name) return "";
    const inside = this.found.slice(extent.firstControl, Math.min(extent.endControl, extent.firstControl + 20));
    for (const { control, element } of inside) {
      // A name that is not drawn, as an icon's, may still be a word of the card's own text.
      const isDrawn = control.role === "button" && control.name && !(element.ariaLabel && !element.textContent?.trim());
      const at = isDrawn ? text.lastIndexOf(control.name) : -1;
      if (at >= 0) text = `${text.slice(0, at)} | ${text.slice(at + control.name.length)}`;
    }
    const parts = text.split("|").map((part) => part.trim());
    return tidy(parts.filter((part) => /[\p{L}\p{N}]/u.test(part)).join(" | "), ROW_LIMIT);
  }
}

/** Whether an element is one of a list's items: by its tag, or by having a sibling that is made the same way. */
export function repeats(element: Element): boolean {
  if (element.localName === "li" || element.localName === "article") return true;
  const kind = element.classList[0];
  const isTwin = (other: Element | null) => other?.localName === element.localName && other.classList[0] === kind;
  return !!kind && (isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling));
}

/** Two headings of one level make it an article about several things, and no record. */
export function hasSections(lines: Line[]): boolean {
  const levels = lines.map((line) => line.level).filter(Boolean);
  return levels.length > 1 && new Set(levels).size < levels.length;
}

/** The control that reveals a hidden element: one that names it, or else the one just before it. */
export function openerOf(hidden: Element, visible: Set<Element>): Element | undefined {
  const root = hidden.getRootNode() as Document;
  const details = parentOf(hidden);
  if (details?.localName === "details") return details.querySelector("summary") ?? undefined;
  if (hidden.id) {
    const id = CSS.escape(hidden.id);
    const naming = `[aria-controls~=${id}],[popovertarget=${id}],[href="#${id}"],[data-bs-target="#${id}"],[data-target="#${id}"]`;
    const named = [...root.querySelectorAll(naming)].find((element) => visible.has(element));
    if (named) return named;
  }
  if (hidden.matches("dialog,[role=dialog],[class*=modal]")) return undefined;
  let node: Element | null = hidden;
  for (let depth = 0; node && depth < OPENER_DEPTH; depth++, node = parentOf(node)) {
    const before = node.previousElementSibling;
    if (!before) continue;
    if (node.closest(ROW) && !before.matches("a,button,[role],[tabindex]") && !before.querySelector("a,button")) break;
    const near = [before, ...before.querySelectorAll("a,button,[role],[tabindex]")].filter((one) => visible.has(one));
    return near.length <= 2 ? near.at(-1) : undefined;
  }
  return undefined;
}
