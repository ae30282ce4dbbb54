// Scrolling: by one screen, or through a list that draws only part of itself until some words show.

import { markScrolled, resolve } from "./refs";
import { nextFrame, settle } from "./settle";
import { begin, type Refusal, STALE } from "./target";
import { parentOf } from "./tree";
import { panes } from "./walk";

const SCREEN = 0.9;
const LOAD_MS = 3000;

function overflows(pane: Element): boolean {
  return pane.scrollHeight > pane.clientHeight + 1;
}

/** The panes around a control, the nearest first; with no control, the page and then its panes by size. */
function panesFor(ref: string): Element[] | Refusal {
  const page = document.scrollingElement ?? document.documentElement;
  const area = (pane: Element) => pane.clientHeight * pane.clientWidth;
  if (!ref) return [page, ...panes.toSorted((one, other) => area(other) - area(one))].filter(overflows);
  const around: Element[] = [];
  for (let node = resolve(ref) ?? null; node; node = parentOf(node)) {
    // A list that draws its own scroll bar hides the browser's.
    if (getComputedStyle(node).overflowY !== "visible") around.push(node);
  }
  return resolve(ref) ? [...around, page].filter(overflows) : STALE;
}

async function moveTo(pane: Element, top: number): Promise<boolean> {
  const from = pane.scrollTop;
  pane.scrollTo({ top, behavior: "instant" });
  if (pane.scrollTop === from) return false;
  markScrolled();
  await nextFrame();
  return true;
}

/** `way` is up, down, top or bottom. Says whether anything moved. */
export async function scroll(ref: string, way: string): Promise<boolean | Refusal> {
  const found = panesFor(ref);
  if (!Array.isArray(found)) return found;
  begin();
  for (const pane of found) {
    const step = /top|bottom/.test(way) ? pane.scrollHeight : pane.clientHeight * SCREEN;
    if (await moveTo(pane, pane.scrollTop + (/up|top/.test(way) ? -step : step))) return true;
  }
  return false;
}

function wordsIn(text: string): string {
  return ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
}

class Search {
  private readonly end: number;
  private grew = true;

  constructor(
    private readonly pane: Element,
    private readonly wanted: string,
    limit: number,
  ) {
    this.end = performance.now() + limit;
  }

  private get text(): string {
    return wordsIn((this.pane as HTMLElement).innerText);
  }

  private get goesOn(): boolean {
    return !this.text.includes(this.wanted) && performance.now() < this.end;
  }

  /** Whether the pane moved or grew. At its end, what the scroll asked the site for is awaited. */
  private async advance(top: number): Promise<boolean> {
    const { pane } = this;
    const height = pane.scrollHeight;
    // An observer of the list's end must see it leave the window, or it will not hear of its coming back.
    if (this.grew) await nextFrame();
    begin();
    const moved = await moveTo(pane, top);
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
    if (atEnd) await nextFrame();
    await settle(atEnd ? "brisk" : "glance", true, LOAD_MS);
    this.grew = pane.scrollHeight > height;
    return moved || this.grew;
  }

  /** A list that only grows is followed by its end. One that drops the rows it has passed is read screen by screen. */
  async run(): Promise<boolean> {
    const { pane } = this;
    const start = pane.scrollTop;
    let drops = false;
    while (this.goesOn && !drops) {
      const earlier = this.text;
      if (!(await this.advance(pane.scrollHeight))) break;
      const middle = earlier.length >> 1;
      drops = !this.text.includes(earlier.slice(Math.max(middle - 40, 0), middle + 40));
    }
    if (drops && this.goesOn) await this.advance(0);
    while (drops && this.goesOn && (await this.advance(pane.scrollTop + pane.clientHeight)));
    if (this.text.includes(this.wanted)) return true;
    await moveTo(pane, start);
    return false;
  }
}

/** Scrolls until the words are drawn. Says whether they are. */
export async function seek(ref: string, words: string, limit: number): Promise<boolean | Refusal> {
  const found = panesFor(ref);
  if (!Array.isArray(found)) return found;
  const end = performance.now() + limit;
  const wanted = ` ${wordsIn(words).trim()} `;
  // Inner panes first: the page's own text holds theirs.
  for (const pane of ref ? found.slice(0, 1) : found.toReversed()) {
    if (await new Search(pane, wanted, end - performance.now()).run()) return true;
  }
  return wordsIn(document.body?.innerText ?? "").includes(wanted);
}
