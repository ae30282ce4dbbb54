// One pass over the whole document that yields its lines of text and its controls, in reading order.

import { changes, ticking } from "./changes";
import { Cards, type Extent, type Found, hasSections, openerOf, repeats } from "./context";
import { Crowd } from "./crowd";
import { borrowedName, chooserName, describe, groupName, isEditable, nameOf, pictureIn } from "./describe";
import { Forms } from "./forms";
import { type Control, type Frame, type Line, type Reading, shorten, tidy } from "./model";
import { codeBoxes, mergeDrawnLists } from "./proxies";
import { forgetAll, refOf, refOfText, remember } from "./refs";
import {
  actsAsButton,
  beginsLayer,
  controlRole,
  isBare,
  landmarkOf,
  learnListeners,
  opensItself,
  toneOf,
} from "./roles";
import { hides, isDrawnOtherwise, isSeeThrough, isSetApart, outOfSight, scrolls, styleOf } from "./sight";
import { focusedElement, isWithin, standInsOf } from "./tree";
import { veilAmong } from "./veil";

const MAX_LINES = 50_000;
const { TEXT_NODE: TEXT, ELEMENT_NODE: ELEMENT } = Node;
const MAX_DEPTH = 600;
const POINTABLE_LINE = 120;
const ITEM_LINES = 14;
const SMALLEST_FRAME = 10;
const LINE_LIMIT = 4000;
const BUTTON_TEXT_LIMIT = 200;
const DATE_PART = /^(day|month|year|dd|mm|yyyy)$/i;
const SKIPPED = new Set("script style noscript template head canvas video audio datalist".split(" "));
const PHRASING = new Set("span code em strong b i u s small sub sup mark kbd var samp cite abbr time".split(" "));
const OPAQUE = new Set(["svg", "select", "textarea"]);
const ANY_CONTROL = "a[href],button,input,select,textarea,summary,[role]";
const OWN_HEADINGS = "nav,aside,article,footer,dialog,[role=navigation],[role=complementary],[role=dialog]";
const BLOCK_CONTENT = "table,h1,h2,h3,h4,form fieldset";

interface Scope {
  landmark: string;
  tone?: string;
  hiddenIn?: Element;
  pointer: boolean;
  inControl: boolean;
  inert: boolean;
  ticking: boolean;
  /** The line of the `dt` that this text defines. */
  term?: number;
  /** A closed `details` hides its children without their style saying so. */
  inDetails?: boolean;
  depth: number;
  layer: string;
}

/** Every field is there from the start: scopes of one shape are much quicker to copy and to read. */
const OUTERMOST: Scope = {
  landmark: "",
  tone: undefined,
  hiddenIn: undefined,
  pointer: false,
  inControl: false,
  inert: false,
  ticking: false,
  term: undefined,
  inDetails: false,
  depth: 0,
  layer: "",
};

/** The panes that could scroll at the last reading. */
export const panes: Element[] = [];
/** Its native fields. */
export const fields: Element[] = [];

class Walk {
  readonly found: Found[] = [];
  readonly lines: Line[] = [];
  readonly extents = new Map<Element, Extent>();
  readonly layers: Element[] = [];
  readonly forms = new Forms();
  readonly crowd = new Crowd();
  readonly frames = new Map<Element, Frame>();
  truncated = false;
  modal?: Element;
  anchor = -1;
  private readonly anchored = document.querySelector(":target");
  private text = "";
  private first?: { node: Text; parent: Element };
  private prose = false;
  private ticks = false;
  private tone?: string;
  /** The text drawn inside the controls now open. */
  private shown = "";
  private headings: number[] = [];
  private lastTerm?: number;
  private cells?: string[];
  private header?: number;
  private readonly lists = new Map<Node | null, string>();

  constructor(private readonly label: string) {}

  visit(element: Element, outer: Scope): void {
    const name = element.localName;
    if (SKIPPED.has(name) || outer.depth > MAX_DEPTH) return;
    if (name === "br") {
      this.endLine(outer);
      return;
    }
    const style = styleOf(element);
    const display = style.display;
    if (display === "inline" && PHRASING.has(name) && this.onlyHoldsText(element, style, outer)) {
      outer.depth++;
      this.readChildren(element, name, outer);
      outer.depth--;
      return;
    }
    const scope = { ...outer };
    scope.depth++;
    scope.inDetails = name === "details";
    if (!outer.hiddenIn && hides(element, style, display)) {
      if (!element.matches(ANY_CONTROL) && !element.querySelector(ANY_CONTROL)) return;
      scope.hiddenIn = element;
    }
    const block = !scope.hiddenIn && !display.startsWith("inline") && display !== "contents";
    if (block) this.endLine(outer);
    if (element === this.anchored) this.anchor = this.lines.length;
    if (element.hasAttributes() || block) this.narrow(scope, element, style);
    scope.ticking ||= ticking.has(element);
    if (name === "dd") scope.term = this.lastTerm;
    if (name === "iframe" || name === "frame") {
      this.addFrame(element as HTMLIFrameElement, scope);
      return;
    }
    if (block && beginsLayer(element, style, !!scope.layer)) {
      scope.layer = refOf(element, this.label);
      this.layers.push(element);
    }
    if (block && scrolls(element, style)) panes.push(element);

    // A drawn list may mark the text that it shows as a text box.
    const role =
      scope.inControl && element.role === "textbox" && !isEditable(element) ? undefined : controlRole(element);
    // A code's later boxes are part of its first.
    if (role === "textbox" && (codeBoxes(element)?.[0] ?? element) !== element) return;
    if (role && this.crowd.leavesOut(element, role, this.found.length)) return;
    const clickable =
      !role && !scope.inControl && !scope.hiddenIn && actsAsButton(element, scope.pointer && !outer.pointer);
    // Links in a row may be kept apart by margins alone.
    if (role && !block && this.text.at(-1)?.trim() && isSetApart(element, style)) this.append(" ", scope);
    const extent = { first: this.lines.length, firstControl: this.found.length, end: 0, endControl: 0 };
    const before = this.text;
    const shownFrom = this.shown.length;
    const control = role ? this.add(element, role, scope) : undefined;
    scope.inControl ||= !!role;

    if (!OPAQUE.has(name) && !(role === "textbox" && isEditable(element))) {
      if (block) this.enter(element, name, scope);
      else this.readInline(element, name, scope);
    }
    const shown = control || clickable ? this.shown.slice(shownFrom) : "";
    if (control) this.finish(control, element, shown, scope, before);
    else if (clickable) this.addClickable(element, shown, scope, extent, before);
    if (this.shown.length > LINE_LIMIT && !outer.inControl && !outer.pointer && block) this.shown = "";
    if (display.startsWith("inline-")) this.append(" ", scope);
    if (block && this.found.length > extent.firstControl) {
      const open = this.cells || this.text ? 1 : 0;
      this.extents.set(element, { ...extent, end: this.lines.length + open, endControl: this.found.length });
    }
  }

  /** Most elements of a long page only style a few words. None of the other questions need be asked of those. */
  private onlyHoldsText(element: Element, style: CSSStyleDeclaration, outer: Scope): boolean {
    if (outer.inDetails || !isBare(element) || ticking.has(element) || style.visibility !== "visible") return false;
    return outer.inControl || (style.cursor === "pointer") === outer.pointer;
  }

  /** An element with no role is a button, or else a row or card that opens a record. */
  private addClickable(element: Element, shown: string, scope: Scope, extent: Extent, before: string): void {
    const line = this.lines[extent.first];
    const cells = element.matches("tr,[role=row]")
      ? line?.cells?.filter((cell) => /[\p{L}\p{N}]/u.test(cell))
      : undefined;
    const isAlone = this.found.length === extent.firstControl && shown.length < BUTTON_TEXT_LIMIT;
    const opens = (!isAlone || !!cells?.[1]) && opensItself(element, this.lines.slice(extent.first), shown);
    if (!opens && (!isAlone || this.crowd.leavesOut(element, "button", this.found.length))) return;
    const control = this.add(element, opens ? "link" : "button", scope);
    Object.assign(control, { kind: opens ? "row" : "plain", line: extent.first });
    this.finish(control, element, shown, scope, before);
    if (opens && cells?.[0]) Object.assign(control, { name: tidy(cells[0], 160), row: tidy(line?.text, 300) });
  }

  private addFrame(element: HTMLIFrameElement, scope: Scope): void {
    if (scope.hiddenIn || Math.min(element.clientWidth, element.clientHeight) < SMALLEST_FRAME) return;
    if (outOfSight(element)) return;
    this.endLine(scope);
    // We read the whole page without scrolling to it.
    if (element.loading === "lazy") element.loading = "eager";
    this.frames.set(element, {
      ref: refOf(element, this.label),
      name: tidy(element.ariaLabel ?? element.title, 120),
      line: this.lines.length,
      control: this.found.length,
      landmark: scope.landmark,
      covered: scope.inert || isSeeThrough(element),
      layer: scope.layer || (getComputedStyle(element).position === "fixed" ? refOf(element, this.label) : ""),
      form: this.forms.numberOf(element),
    });
    remember(element);
  }

  private narrow(scope: Scope, element: Element, style: CSSStyleDeclaration): void {
    scope.landmark = landmarkOf(element, style, scope.landmark);
    if (scope.hiddenIn || scope.inControl) return;
    scope.pointer = style.cursor === "pointer";
    if (!element.hasAttributes()) return;
    const tone = toneOf(element);
    if (tone && (tone !== "notice" || !scope.tone)) scope.tone = tone;
    scope.inert ||= element.hasAttribute("inert");
    if (scope.landmark === "dialog" && element.matches("dialog:modal,[aria-modal=true]")) this.modal = element;
  }

  /** Reads a block's children, as a table row, a heading or plain content. */
  private enter(element: Element, name: string, scope: Scope): void {
    const role = element.getAttribute("role");
    if (!this.cells && (name === "tr" || role === "row") && !element.querySelector(BLOCK_CONTENT)) {
      this.readRow(element, scope);
      return;
    }
    const outerHeadings = element.matches(OWN_HEADINGS) ? [...this.headings] : undefined;
    const first = this.lines.length;
    if (name === "table" || role === "table" || role === "grid") this.header = undefined;
    this.readChildren(element, name, scope);
    this.endLine(scope);
    const line = this.lines[first];
    const level = role === "heading" ? Number(element.ariaLevel ?? 2) : Number(/^h([1-6])$/.exec(name)?.[1]);
    if (line && level) {
      while ((this.lines[this.headings.at(-1) ?? -1]?.level ?? 0) >= level) this.headings.pop();
      Object.assign(line, { level, parent: this.headings.at(-1) });
      this.headings.push(first);
    } else if (line && element.matches("dt,label,legend,caption")) {
      line.term = true;
      if (name === "dt") this.lastTerm = first;
    }
    const length = this.lines.length - first;
    if (line && length <= ITEM_LINES && !scope.inControl && repeats(element) && !hasSections(this.lines.slice(first))) {
      const list = this.lists.get(element.parentNode) ?? `${this.label}l${this.lists.size}`;
      this.lists.set(element.parentNode, list);
      line.begins = [...(line.begins ?? []), [list, length]];
    }
    if (outerHeadings) this.headings = outerHeadings;
  }

  private readInline(element: Element, name: string, scope: Scope): void {
    if (this.header !== undefined && element.matches("table,[role=table],[role=grid]")) this.header = undefined;
    this.readChildren(element, name, scope);
  }

  private readChildren(element: Element, name: string, scope: Scope): void {
    const preformatted = name === "pre" && !scope.hiddenIn;
    if (preformatted && !element.querySelector("a,button")) {
      for (const row of (element.textContent ?? "").split("\n")) {
        this.append(row, scope);
        this.endLine(scope);
      }
      return;
    }
    const standIns = standInsOf(element, name);
    if (standIns) for (const child of standIns) this.readChild(child, element, scope);
    // Each node or list of nodes that a script touches costs an object, which adds up on a large page.
    else if (this.text && !element.firstElementChild) this.append(element.textContent ?? "", scope);
    else for (let child = element.firstChild; child; child = child.nextSibling) this.readChild(child, element, scope);
  }

  private readChild(child: Node, parent: Element, scope: Scope): void {
    const type = child.nodeType;
    if (type === TEXT) {
      const begins = !this.text;
      this.append((child as Text).data, scope);
      if (begins && this.text && !scope.inControl) this.first ??= { node: child as Text, parent };
    } else if (type === ELEMENT) this.visit(child as Element, scope);
  }

  private readRow(row: Element, scope: Scope): void {
    const cells: string[] = [];
    this.cells = cells;
    for (const cell of row.children) {
      this.visit(cell, scope);
      const icon = this.text.trim() ? "" : pictureIn(cell);
      cells.push(tidy(icon || this.text, LINE_LIMIT));
      this.text = "";
    }
    this.cells = undefined;
    this.text = cells.filter(Boolean).join(" | ");
    const index = this.lines.length;
    this.endLine(scope);
    const line = this.lines[index];
    if (!line) return;
    line.cells = cells;
    if (row.closest("thead") || !row.querySelector("td,[role=cell],[role=gridcell]")) {
      line.term = true;
      this.header = index;
    } else line.header = this.header;
  }

  private append(text: string, scope: Scope): void {
    this.shown += text;
    if (scope.hiddenIn || (!this.text && !text.trim())) return;
    if (this.text.length < LINE_LIMIT * 4) this.text += text;
    const addsNothing = this.prose && !scope.ticking && !scope.tone;
    if (addsNothing || !/[\p{L}\p{N}]/u.test(text)) return;
    this.prose ||= !scope.inControl;
    this.ticks ||= scope.ticking;
    if (!scope.inControl) this.tone ??= scope.tone;
  }

  endLine(scope: Scope): void {
    this.shown += " ";
    if (!this.text) return;
    if (this.cells) {
      this.text += " ";
      return;
    }
    const line: Line = { text: tidy(this.text, LINE_LIMIT), parent: scope.term ?? this.headings.at(-1) };
    if (scope.landmark) line.landmark = scope.landmark;
    if (scope.layer) line.layer = scope.layer;
    if (this.tone) line.tone = this.tone;
    if (!this.prose) line.only_controls = true;
    if (this.ticks) line.ticking = true;
    if (this.first && line.text.length <= POINTABLE_LINE)
      line.ref = refOfText(this.first.node, this.first.parent, this.label);
    if (this.lines.length >= MAX_LINES) this.truncated = true;
    // The site's messages count however long the page is.
    if (line.text && this.lines.length < MAX_LINES * (line.tone || line.landmark === "dialog" ? 2 : 1))
      this.lines.push(line);
    this.first = undefined;
    this.text = "";
    this.tone = undefined;
    this.prose = this.ticks = false;
  }

  private add(element: Element, role: string, scope: Scope): Control {
    const control: Control = { ref: refOf(element, this.label), role, name: "", line: this.lines.length };
    this.found.push({ control, element, hiddenIn: scope.hiddenIn });
    return control;
  }

  private finish(control: Control, element: Element, shown: string, scope: Scope, textBefore: string): void {
    control.name = nameOf(element, shown, !!scope.hiddenIn);
    describe(control, element, shown);
    if (control.kind === "code") control.name = groupName(element);
    if (control.kind === "file") control.name ||= chooserName(element);
    if (element.localName === "input") fields.push(...(codeBoxes(element) ?? [element]));
    else if (control.kind && "value" in element) fields.push(element);
    const toggle = control.checked !== undefined;
    if (/box$|^select|^spin/.test(control.role) && !toggle) control.name ||= borrowedName(element);
    if (!control.name && control.kind && control.kind !== "plain" && !toggle && !scope.hiddenIn) {
      // A field with no label of its own is named by the short text just before it.
      const previous = this.lines.at(-1);
      const near =
        tidy(textBefore, 200) ||
        this.cells?.findLast(Boolean) ||
        (previous?.only_controls || previous?.level ? "" : previous?.text) ||
        "";
      if (near.length <= (control.kind === "code" ? 160 : 40)) control.name = near;
    }
    if (toggle || control.kind === "file") control.section = groupName(element);
    else if (control.kind && (control.role === "select" || DATE_PART.test(control.name))) {
      const caption = DATE_PART.test(control.name) ? tidy(textBefore, 200) || this.lines.at(-1)?.text : "";
      control.section = groupName(element) || (caption && caption.length <= 40 ? caption : "");
    }
    if (!isDrawnOtherwise(control, element) && (scope.hiddenIn || outOfSight(element))) control.hidden = true;
    if (scope.landmark) control.landmark = scope.landmark;
    if (scope.layer) control.layer = scope.layer;
    if (scope.inert) control.covered = true;
    control.section ||= shorten(this.lines[this.headings.at(-1) ?? -1]?.text ?? "", 120) || undefined;
    control.form = this.forms.numberOf(element);
  }
}

export function readDocument(label: string, renew = false): Reading {
  const followsScrolling = learnListeners();
  forgetAll(renew && changes.sinceReading);
  changes.sinceReading = document.readyState === "loading"; // Until it is parsed, nothing watches it.
  panes.length = fields.length = 0;
  const walk = new Walk(label);
  if (document.documentElement) walk.visit(document.documentElement, OUTERMOST);

  mergeDrawnLists(walk.found);
  const veil = walk.modal ? undefined : veilAmong(walk.layers, walk.found);
  const veiling = veil && refOf(veil, label);
  for (const part of veil ? [...walk.lines, ...walk.found.map(({ control }) => control)] : [])
    if (part.layer === veiling) part.landmark = "dialog";
  const cards = new Cards(walk.found, walk.lines, walk.extents);
  const visible = new Set(walk.found.filter(({ control }) => !control.hidden).map(({ element }) => element));
  const openers = new Map<Element, Element | undefined>();
  const focused = focusedElement();
  walk.found.forEach(({ control, element, hiddenIn }, index) => {
    const around = cards.around(index);
    if (around) control.row ||= around.text;
    remember(element, control.kind && control.kind !== "plain" && control.name ? undefined : around?.card);
    if (element === focused) control.focused = true;
    if (walk.modal && !isWithin(element, walk.modal) && control.role !== "option") control.covered = true;
    // What floats beside it, such as its own menus, may be in front.
    if (veil && !control.layer) control.covered = true;
    if (!control.hidden || !hiddenIn) return;
    if (!openers.has(hiddenIn)) openers.set(hiddenIn, openerOf(hiddenIn, visible));
    const opener = openers.get(hiddenIn);
    if (opener) control.opener = refOf(opener, label);
  });
  for (const [element, frame] of walk.frames) frame.covered ||= !!walk.modal && !isWithin(element, walk.modal);
  const root = document.scrollingElement;
  return {
    url: location.href.toWellFormed(),
    title: tidy(document.title, 300),
    language: tidy(document.documentElement?.lang, 20),
    controls: walk.found.map(({ control }) => control),
    lines: walk.lines,
    forms: walk.forms.describe(),
    anchor: walk.anchor,
    truncated: walk.truncated || walk.crowd.thinned,
    scrolls: followsScrolling && (panes.length > 0 || (!!root && root.scrollHeight > root.clientHeight)),
    frames: [...walk.frames.values()],
  };
}
