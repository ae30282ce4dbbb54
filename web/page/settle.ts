// Waits for what the last action or the load set off. Nothing here sleeps: each wait ends when its cause does, and
// the limits only decide when a piece of work stops counting as part of the step.

import { changes } from "./changes";
import { ask, FINISHED, type Work } from "./channel";

/** A glance waits only for what is about to be drawn. */
export type Patience = "glance" | "brisk" | "thorough" | "full";

interface Limits {
  timer: number;
  read: number;
  write: number;
}

const LONGEST: Limits = { timer: 10_000, read: 10_000, write: 25_000 };
const AT_ONCE: Limits = { timer: 60, read: 500, write: 0 };
const LIMITS: Record<Patience, { input: Limits; load: Limits }> = {
  glance: { input: AT_ONCE, load: AT_ONCE },
  brisk: { input: { timer: 600, read: 2000, write: LONGEST.write }, load: { timer: 50, read: 500, write: 500 } },
  thorough: {
    input: { timer: 1500, read: 4000, write: LONGEST.write },
    load: { timer: 1500, read: 2000, write: 2000 },
  },
  full: { input: LONGEST, load: LONGEST },
};
/** With nothing to show for the action yet, or a sign that says so, later work is still the step's. */
const EXPECTANT: Limits = { ...LONGEST, timer: 5000 };
/** A busy machine or a hidden tab runs a timer late. */
const TIMER_SLACK_MS = 1200;
const LONGEST_ANIMATION_MS = 1000;
const MESSAGE_ROUNDS_MS = 1000;
const FRAME_LIMIT_MS = 1000;
const PARSING_MS = 20_000;
const BUSY_TEXT = /^\s*(loading|searching|saving|sending|processing|please wait|working|fetching)\b.{0,30}$/im;
const MOVING = /transform|translate|scale|opacity|height|width|top|left|right|bottom|visibility|margin/i;

let wake = () => {};
let leaving = false;

addEventListener(FINISHED, () => wake());
addEventListener("DOMContentLoaded", () => wake());
addEventListener("load", () => wake());
addEventListener("beforeunload", () => {
  leaving = true;
  wake();
});

function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** A page hears of a scroll only with the next frame, and a hidden tab may draw none. */
export function nextFrame(): Promise<unknown> {
  if (!runsScripts()) return Promise.resolve();
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, FRAME_LIMIT_MS);
  });
}

/** A sandboxed frame runs no callbacks, ours included, and has nothing to wait for. */
function runsScripts(): boolean {
  return matchMedia("(scripting: enabled)").matches;
}

function woken(limit: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limit);
    wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

function showsBusy(): boolean {
  const signs = document.querySelectorAll("[aria-busy=true],[role=progressbar]:not([aria-valuenow]),[class*=spinner]");
  const text = document.body?.innerText ?? "";
  return [...signs].some((sign) => sign.checkVisibility()) || !text.trim() || BUSY_TEXT.test(text);
}

function timeLeft(work: Work, limits: Limits): number {
  if (work.kind === "interval") return limits === LONGEST ? LONGEST.timer - work.age : 0;
  if (work.kind === "timer") return work.delay <= limits.timer ? work.delay + TIMER_SLACK_MS - work.age : 0;
  return limits[work.kind] - work.age;
}

function workLeft(pending: Work[], patience: Patience): number {
  // What the load left unfinished is no part of a later action's step.
  const own = pending.filter((work) => work.byInput || changes.atAction < 0 || patience === "full");
  const usual = Math.max(0, ...own.map((work) => timeLeft(work, LIMITS[patience][work.byInput ? "input" : "load"])));
  if (usual > 0 || patience === "glance") return usual;
  const unanswered = changes.caused === changes.atAction;
  const late = pending.filter((work) => timeLeft(work, EXPECTANT) > 0);
  const expected = late.length > 0 && ((unanswered && late.some((work) => work.byInput)) || showsBusy());
  return expected ? Math.max(...late.map((work) => timeLeft(work, EXPECTANT))) : 0;
}

/** Animations that move or reveal content. Colour fades and empty ripples change nothing that we read. */
function animationsLeft(): number {
  let left = 0;
  for (const animation of document.getAnimations()) {
    const effect = animation.effect as KeyframeEffect | null;
    const end = Number(effect?.getComputedTiming().endTime);
    if (animation.playState !== "running" || !(end <= LONGEST_ANIMATION_MS) || effect?.pseudoElement) continue;
    if (!effect?.target?.textContent?.trim() || !MOVING.test(Object.keys(effect.getKeyframes()[0] ?? {}).join()))
      continue;
    if (effect.target.matches("label,legend,button,a")) continue;
    animation.finished.then(wake, wake);
    left = Math.max(left, end - Number(animation.currentTime) + 1);
  }
  return left;
}

function unfinished(network: boolean): { pending: Work[]; messages: number } {
  const { pending, messages } = ask("work") ?? { pending: [], messages: 0 };
  return { pending: network ? pending : pending.filter((work) => !/read|write/.test(work.kind)), messages };
}

export function hasWorkSince(time: number): boolean {
  return unfinished(false).pending.some((work) => work.age <= performance.now() - time + 1);
}

/** Whether a longer wait could still show something new. */
export function hasMoreComing(network: boolean): boolean {
  return workLeft(unfinished(network).pending, "full") > 0;
}

/** Resolves to false if the document is being left. A full wait ends at the first change that it brings. */
export async function settle(asked: Patience, network: boolean, limit: number): Promise<boolean> {
  if (!runsScripts()) return true;
  const began = performance.now();
  let patience = asked;
  let seenMessages = -1;
  leaving = false;
  changes.onChange = (onlyTicks) => {
    if (patience !== "full" || onlyTicks) return;
    patience = "brisk";
    wake();
  };
  for (;;) {
    await nextTask();
    if (leaving) return false;
    const spent = performance.now() - began;
    const { pending, messages } = unfinished(network);
    const loading = document.readyState === "loading" ? parsingLeft() : loadLeft(patience);
    const moving = () => (patience === "glance" ? 0 : animationsLeft());
    const left = Math.min(loading || workLeft(pending, patience) || moving(), limit - spent);
    if (left > 0) {
      await woken(left);
      seenMessages = -1;
    } else if (messages === seenMessages || (seenMessages >= 0 && spent > MESSAGE_ROUNDS_MS)) return true;
    else seenMessages = messages;
  }
}

/** A document that never ends is waited for once, not at every reading. */
function parsingLeft(): number {
  const [timing] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return Math.max(0, (timing?.responseStart ?? 0) + PARSING_MS - performance.now());
}

/** Deferred scripts must have run. Images and late scripts get as long as any other request of the load. */
function loadLeft(patience: Patience): number {
  if (document.readyState === "complete" || patience === "glance") return 0;
  const [timing] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const parsed = timing?.domContentLoadedEventEnd;
  return Math.max(0, (parsed ? parsed + LIMITS[patience].load.read : LONGEST.read) - performance.now());
}
