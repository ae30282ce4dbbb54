// Firefox only, in the page's own world: the probe, and a way round dialogs and the pop-up blocker while a run works.

import "../../page/probe";
import { put } from "./questions";

const WRAPPED = Symbol.for("jevelin");

function wrap(name: "alert" | "confirm" | "prompt" | "open", apply: ProxyHandler<() => unknown>["apply"]): void {
  Reflect.set(window, name, new Proxy(window[name] as () => unknown, { apply }));
}

if (!(WRAPPED in window)) {
  Object.defineProperty(window, WRAPPED, {});
  for (const type of ["alert", "confirm", "prompt"] as const) {
    wrap(type, (real, self, given) => {
      const answer = put({ type, message: String(given[0] ?? "") });
      return answer ? answer.value : Reflect.apply(real, self, given);
    });
  }
  wrap("open", (real, self, given) => {
    const opened = Reflect.apply(real, self, given);
    const staysHere = /^_(self|parent|top)$/i.test(String(given[1]));
    // With `noopener` there is no window to return, blocked or not.
    const blocked = !opened && !navigator.userActivation.isActive;
    if (!staysHere) put({ type: "window", url: URL.parse(given[0] ?? "", document.baseURI)?.href ?? "", blocked });
    return opened;
  });
}
