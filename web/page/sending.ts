// What the network hold needs to know of a page.

import { ask, type Cause } from "./channel";

const EVENTS = `click dblclick contextmenu mousedown mouseup mouseover mouseenter pointerdown pointerup input change
  keydown keyup keypress focus blur submit toggle scroll load error`.split(/\s+/);
const CODE = [
  "script",
  "iframe",
  "frame",
  "object",
  "embed",
  "[href^='javascript:' i]",
  ...EVENTS.map((e) => `[on${e}]`),
];

let scripted = false;

/** A page with no code and no frame sends only what its forms say. */
export function isScripted(): boolean {
  scripted ||= document.scripts.length > 0 || ask("scripted") !== false || !!document.querySelector(CODE.join());
  return scripted;
}

export function causeOf(address: string): Cause | undefined {
  const whole = (url: string) => URL.parse(url, document.baseURI)?.href.split("#")[0];
  return ask("requests")
    ?.reverse()
    .find(([url]) => whole(url) === address)?.[1];
}
