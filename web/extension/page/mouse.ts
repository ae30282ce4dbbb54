// Firefox only: the mouse. Its events are not trusted, so what the browser would do by itself is done here.

import { simulated } from "../../page/pointer";
import { elementAt, focusedElement, isWithin, parentOf } from "../../page/tree";
import { announceFocus, FOCUSABLE, frameIdOf, SPREADS } from "./events";

/** Input that is meant for a frame. */
export interface Onward {
  frameId: number;
  params: object;
}

interface Mouse {
  type: "mouseMoved" | "mousePressed" | "mouseReleased";
  x: number;
  y: number;
  button?: string;
  buttons?: number;
  clickCount?: number;
}

let hovered: Element[] = [];
let pressed: Element | undefined;
let drag: { source: Element; dataTransfer: DataTransfer; over?: Element; accepted?: boolean } | undefined;

function lineOf(element: Element | null | undefined): Element[] {
  return element ? [element, ...lineOf(parentOf(element))] : [];
}

const nearest = (element: Element | undefined, selector: string) => lineOf(element).find((e) => e.matches(selector));

function fire(target: Element, type: string, init: MouseEventInit): boolean {
  const isPointer = /^pointer|^click|^contextmenu/.test(type);
  const whole = { ...SPREADS, view: window, ...init, ...(/(enter|leave)$/.test(type) && { bubbles: false }) };
  const event = isPointer
    ? new PointerEvent(type, { ...whole, pointerType: "mouse", isPrimary: true, width: 1, height: 1 })
    : new MouseEvent(type, whole);
  simulated.add(event);
  return target.dispatchEvent(event);
}

function move(target: Element, init: MouseEventInit): void {
  const [before, now] = [hovered, lineOf(target)];
  hovered = now;
  for (const kind of ["pointer", "mouse"]) {
    if (before[0] !== target) {
      if (before[0]) fire(before[0], `${kind}out`, { ...init, relatedTarget: target });
      for (const left of before.filter((e) => !now.includes(e))) fire(left, `${kind}leave`, init);
      fire(target, `${kind}over`, { ...init, relatedTarget: before[0] });
      for (const entered of now.filter((e) => !before.includes(e)).reverse()) fire(entered, `${kind}enter`, init);
    }
    fire(target, `${kind}move`, init);
  }
}

function fireDrag(target: Element, type: string, init: MouseEventInit): boolean {
  return target.dispatchEvent(new DragEvent(type, { ...SPREADS, ...init, dataTransfer: drag?.dataTransfer }));
}

/** False unless the browser's own drag and drop is under way. */
function carry(target: Element, init: MouseEventInit): boolean {
  const source = nearest(pressed, "[draggable=true]");
  if (source && !drag) {
    drag = { source, dataTransfer: new DataTransfer() };
    if (!fireDrag(source, "dragstart", init)) drag = undefined;
  }
  if (!drag) return false;
  if (drag.over !== target) fireDrag(target, "dragenter", init);
  Object.assign(drag, { over: target, accepted: !fireDrag(target, "dragover", init) });
  return true;
}

function press(target: Element, init: MouseEventInit): void {
  pressed = target;
  if (fire(target, "pointerdown", init) && fire(target, "mousedown", init)) {
    const taker = nearest(target, FOCUSABLE) as HTMLElement | undefined;
    if (taker) taker.focus({ preventScroll: true });
    else (focusedElement() as HTMLElement | null)?.blur();
    announceFocus();
  }
  if (init.button) fire(target, "contextmenu", init);
}

/** The pop-up blocker would stop a link to a new tab, so the panel opens it. */
function click(target: Element, init: MouseEventInit, openTab: (url: string) => void): void {
  const link = nearest(target, "a[href]");
  const divert = (event: Event) => {
    if (event.defaultPrevented || !(link instanceof HTMLAnchorElement) || link.hasAttribute("download")) return;
    if (link.target !== "_blank" || !/^https?:/.test(link.href)) return;
    event.preventDefault();
    openTab(link.href);
  };
  addEventListener("click", divert);
  fire(target, "click", init);
  removeEventListener("click", divert);
}

function release(target: Element, init: MouseEventInit, openTab: (url: string) => void): void {
  const clicked = lineOf(pressed).find((element) => isWithin(target, element));
  pressed = undefined;
  if (drag) {
    if (drag.accepted) fireDrag(target, "drop", init);
    fireDrag(drag.source, "dragend", init);
    drag = undefined;
    return;
  }
  fire(target, "pointerup", init);
  fire(target, "mouseup", init);
  if (!clicked || init.button) return;
  click(clicked, init, openTab);
  if (init.detail === 2) fire(clicked, "dblclick", init);
}

export function mouse(params: Mouse, openTab: (url: string) => void): Onward | undefined {
  const { type, x, y, buttons = 0, clickCount: detail = 0 } = params;
  const target = elementAt(x, y);
  if (!target) return;
  const frameId = frameIdOf(target);
  if (frameId) {
    const [box, style] = [target.getBoundingClientRect(), getComputedStyle(target)];
    const scale = box.width / (target as HTMLElement).offsetWidth;
    const inner = {
      x: (x - box.left) / scale - target.clientLeft - Number.parseFloat(style.paddingLeft),
      y: (y - box.top) / scale - target.clientTop - Number.parseFloat(style.paddingTop),
    };
    return { frameId, params: { ...params, ...inner } };
  }
  const init = { clientX: x, clientY: y, buttons, detail, button: params.button === "right" ? 2 : 0 };
  if (type === "mousePressed") press(target, init);
  else if (type === "mouseReleased") release(target, init, openTab);
  else if (!(buttons && carry(target, init))) move(target, init);
}
