// The probe (page world) and the reader (isolated world) share no objects, so they talk through DOM events.

export const ASK = "jevelin:ask";
export const REPLY = "jevelin:reply";
export const FINISHED = "jevelin:finished";
export const LISTENS = "jevelin:listens";
export const SEALED = "jevelin:sealed";
export const WHO_TICKS = "jevelin:who-ticks";
export const TICKS = "jevelin:ticks";

/** Something that the last action or the page's load set off, and that has not finished. */
export interface Work {
  kind: "timer" | "interval" | "read" | "write";
  byInput: boolean;
  /** Milliseconds since it began. */
  age: number;
  /** A timer's whole delay. */
  delay: number;
}

export type Cause = "load" | "input" | "ambient";

export interface Replies {
  /** The addresses of the latest requests, oldest first, each with what set it off. */
  requests: [string, Cause][];
  /** Whether the page's own code is known to have run, or may have before the probe came. */
  scripted: boolean;
  work: { pending: Work[]; messages: number };
  /** Whether the code now running descends from a poll or a clock. */
  ambient: boolean;
  /** An action is about to happen: what starts from here on is its doing. */
  begin: true;
  /** Sends LISTENS to each element that got a pointer listener since the last time, and SEALED to each new host of a
   * closed shadow root. The reply says whether the page follows its own scrolling. */
  listeners: boolean;
}

export function ask<Q extends keyof Replies>(question: Q): Replies[Q] | undefined {
  let reply: Replies[Q] | undefined;
  const hear = (event: Event) => {
    reply = JSON.parse((event as CustomEvent<string>).detail);
  };
  addEventListener(REPLY, hear);
  dispatchEvent(new CustomEvent(ASK, { detail: question }));
  removeEventListener(REPLY, hear);
  return reply;
}
