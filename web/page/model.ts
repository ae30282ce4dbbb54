// What a reading holds. It mirrors `jevelin.core.pages.page`; a field left out takes that module's default.

export interface Control {
  ref: string;
  role: string;
  name: string;
  line: number;
  value?: string;
  kind?: string;
  hint?: string;
  href?: string;
  form?: number;
  landmark?: string;
  row?: string;
  section?: string;
  group?: string;
  options?: string[];
  opener?: string;
  checked?: boolean;
  expanded?: boolean;
  current?: boolean;
  disabled?: boolean;
  required?: boolean;
  readonly?: boolean;
  invalid?: boolean;
  focused?: boolean;
  secret?: boolean;
  filled?: boolean;
  submits?: boolean;
  popup?: boolean;
  hidden?: boolean;
  covered?: boolean;
  layer?: string;
}

export interface Line {
  text: string;
  level?: number;
  parent?: number;
  cells?: string[];
  header?: number;
  term?: boolean;
  tone?: string;
  landmark?: string;
  only_controls?: boolean;
  ticking?: boolean;
  layer?: string;
  ref?: string;
  begins?: [list: string, lines: number][];
}

/** A frame that is drawn, and where in the reading its content belongs. */
export interface Frame {
  ref: string;
  name: string;
  line: number;
  control: number;
  landmark: string;
  covered: boolean;
  form?: number;
  layer: string;
}

export interface Form {
  method: string;
  action: string;
  name: string;
}

export interface Reading {
  url: string;
  title: string;
  language: string;
  controls: Control[];
  lines: Line[];
  forms: Form[];
  anchor: number;
  truncated: boolean;
  scrolls: boolean;
  frames: Frame[];
}

export function tidy(text: string | null | undefined, limit: number): string {
  const whole = text ?? "";
  const cutsAWord = /^\S\S$/.test(whole.slice(limit * 4 - 1, limit * 4 + 1));
  const tidied = `${whole.slice(0, limit * 4)}${cutsAWord ? "…" : ""}`
    .replace(/[\s\u200b]{2,}|[^\S ]|\u200b/g, " ")
    .trim();
  return shorten(tidied, limit);
}

/** A cut is marked, since the first part of a secret can be masked only where it is known to be cut. */
export function shorten(text: string, limit: number): string {
  return (text.length > limit ? `${text.slice(0, limit - 1)}…` : text).toWellFormed();
}
