// Runs in the page's own world, the only place where its timers and requests can be seen. It holds no goal and no
// value; it only keeps a list of unfinished work, each item marked with what caused it.

import { ASK, ask, type Cause, FINISHED, LISTENS, REPLY, type Replies, SEALED, type Work } from "./channel";

interface Item {
  kind: Work["kind"];
  cause: Cause;
  began: number;
  delay: number;
}
// biome-ignore lint/suspicious/noExplicitAny: wraps browser functions of every signature
type Callable = (...args: any[]) => any;

const FRAME_MS = 16;
/** A timer that has re-armed itself for this long is a poll, a clock or an endless animation. */
const REPEAT_MS = { load: 60, input: 400 };
/** So is a request that has been answered this often since the last action, its numbers apart. */
const REPEATED_REQUESTS = 5;
const KEPT_REQUESTS = 100;
const PRESSES = new Set(["click", "dblclick", "contextmenu", "mousedown"]);

/** An event from outside the document, or from a closed root that the reader has yet to open, does not reach it. */
function mayBeUnheard(element?: Element): boolean {
  const root = element?.getRootNode();
  return root instanceof ShadowRoot ? root.mode === "closed" || mayBeUnheard(root.host) : !!root && root !== document;
}

function install(): void {
  const now = performance.now.bind(performance);
  const pending = new Map<unknown, Item>();
  const fired = new Map<string, number>();
  const polls = new Set<string>();
  const taskEnd = new MessageChannel();
  const postTaskEnd = taskEnd.port2.postMessage.bind(taskEnd.port2);
  let root: Cause = "load";
  let current: Cause = root;
  let messages = 0;
  let news: [WeakRef<Element>, string][] = [];
  let followsScrolling = false;
  let awaitsFrame = false;
  let scripted = document.readyState !== "loading";
  const requests: [string, Cause][] = [];

  // A cause stays in force until its task ends, so that promise continuations inherit it.
  taskEnd.port1.onmessage = () => {
    current = root;
  };
  // Input may overtake the message that ends a poll's task.
  for (const type of ["pointerdown", "pointerup", "pointermove", "keydown", "keyup", "beforeinput"]) {
    addEventListener(type, (event) => (current = event.isTrusted ? root : current), true);
  }
  function enter(cause: Cause): void {
    current = cause;
    if (cause !== root) postTaskEnd(0);
  }

  function begin(key: unknown, kind: Work["kind"], delay = 0, cause = current): Cause {
    if (cause !== "ambient") pending.set(key, { kind, cause, began: now(), delay });
    return cause;
  }

  function end(key: unknown): void {
    if (pending.delete(key)) dispatchEvent(new Event(FINISHED));
  }

  function count(signature: string, cause: Cause): void {
    if (cause !== "ambient") fired.set(signature, (fired.get(signature) ?? 0) + 1);
  }

  function wrap(owner: object, name: string, apply: (real: Callable, self: unknown, args: unknown[]) => unknown): void {
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name) as Callable, { apply }));
  }

  function timerCause(signature: string, delay: number): Cause {
    if (current === "ambient" || (polls.has(signature) && !window.event?.isTrusted)) return "ambient";
    if ((fired.get(signature) ?? 0) * Math.max(delay, FRAME_MS) < REPEAT_MS[current]) return current;
    polls.add(signature);
    return "ambient";
  }

  function watchTimer(start: string, stop: string, prefix: string, fixedDelay?: number): void {
    wrap(window, start, (real, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return real.call(self, callback, ...rest);
      const delay = fixedDelay ?? (Number(rest[0]) || 0);
      const signature = `${delay} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
      const cause = timerCause(signature, delay);
      const id = real.call(
        self,
        function (this: unknown, ...args: unknown[]) {
          enter(cause);
          count(signature, cause);
          end(prefix + id);
          return callback.apply(this, args);
        },
        ...rest,
      );
      begin(prefix + id, "timer", delay, cause);
      return id;
    });
    watchCancel(stop, prefix);
  }

  function watchCancel(name: string, prefix: string): void {
    wrap(window, name, (real, self, args) => {
      end(prefix + args[0]);
      return real.apply(self, args);
    });
  }

  function follow<T>(promise: Promise<T>, kind: Work["kind"], cause = current, signature = ""): Promise<T> {
    begin(promise, kind, 0, cause);
    return promise.finally(() => {
      enter(cause);
      count(signature, cause);
      end(promise);
    });
  }

  function requestCause(signature: string, url: unknown): Cause {
    if (requests.push([String(url), current]) > KEPT_REQUESTS) requests.shift();
    return (fired.get(signature) ?? 0) < REPEATED_REQUESTS ? current : "ambient";
  }

  const signatureOf = (url: unknown, body: unknown) =>
    `${url} ${typeof body === "string" ? body.slice(0, 500) : ""}`.replace(/\d+/g, "0");
  const requestKind = (method: unknown) => (/^(get|head)$/i.test(String(method ?? "get")) ? "read" : "write");

  watchTimer("setTimeout", "clearTimeout", "t");
  watchTimer("requestAnimationFrame", "cancelAnimationFrame", "f", FRAME_MS);
  watchCancel("clearInterval", "t");
  wrap(window, "setInterval", (real, self, [callback, ...rest]) => {
    if (typeof callback !== "function") return real.call(self, callback, ...rest);
    const tick = function (this: unknown, ...args: unknown[]) {
      enter("ambient");
      return callback.apply(this, args);
    };
    const id = real.call(self, tick, ...rest);
    if (current === "input") begin(`t${id}`, "interval", Number(rest[0]) || 0);
    return id;
  });

  // A fetch counts until its headers arrive, and again while its whole body is read. A stream is never read whole.
  wrap(window, "fetch", (real, self, args) => {
    const [target, options] = args as [Request | string, RequestInit | undefined];
    const url = (target as Request)?.url ?? target;
    const signature = signatureOf(url, options?.body);
    const kind = requestKind(options?.method ?? (target as Request)?.method);
    return follow(real.apply(self, args), kind, requestCause(signature, url), signature);
  });
  for (const name of ["json", "text", "blob", "arrayBuffer", "formData"]) {
    wrap(Response.prototype, name, (real, self, args) => follow(real.apply(self, args), "read"));
  }

  // A page often reads a chosen file before it sends it.
  for (const name of ["text", "arrayBuffer"]) {
    wrap(Blob.prototype, name, (real, self, args) => follow(real.apply(self, args), "read"));
  }
  for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer"]) {
    wrap(FileReader.prototype, name, (real, self, args) => {
      real.apply(self, args);
      follow(new Promise((done) => (self as FileReader).addEventListener("loadend", done, { once: true })), "read");
    });
  }

  const opened = new WeakMap<object, unknown[]>();
  wrap(XMLHttpRequest.prototype, "open", (real, self, args) => {
    opened.set(self as object, args);
    return real.apply(self, args);
  });
  wrap(XMLHttpRequest.prototype, "send", (real, self, args) => {
    const request = self as XMLHttpRequest;
    const [method, url] = opened.get(request) ?? [];
    const signature = signatureOf(url, args[0]);
    const cause = begin(request, requestKind(method), 0, requestCause(signature, url));
    request.addEventListener("loadend", () => count(signature, cause), { once: true });
    request.addEventListener("readystatechange", () => enter(cause), { capture: true });
    request.addEventListener("loadend", () => end(request), { once: true });
    return real.apply(self, args);
  });

  // Frameworks slice rendering into port messages; while they keep coming, the page is still drawing.
  wrap(MessagePort.prototype, "postMessage", (real, self, args) => {
    if (current !== "ambient") messages++;
    return real.apply(self, args);
  });

  wrap(EventTarget.prototype, "addEventListener", (real, self, args) => {
    if (PRESSES.has(args[0] as string) && self instanceof Element) news.push([new WeakRef(self), LISTENS]);
    scripted ||= args[0] !== ASK;
    followsScrolling ||= args[0] === "scroll";
    return real.apply(self, args);
  });
  for (const type of PRESSES) {
    const handler = Object.getOwnPropertyDescriptor(HTMLElement.prototype, `on${type}`) as PropertyDescriptor;
    wrap(handler, "set", (real, self, args) => {
      if (args[0]) news.push([new WeakRef(self as Element), LISTENS]);
      return real.apply(self, args);
    });
    Object.defineProperty(HTMLElement.prototype, `on${type}`, handler);
  }
  wrap(IntersectionObserver.prototype, "observe", (real, self, args) => {
    followsScrolling = true;
    // An observer first reports with the next frame, and what it does then belongs to whatever made it.
    if (!awaitsFrame) {
      awaitsFrame = true;
      requestAnimationFrame(() => setTimeout(() => (awaitsFrame = false)));
    }
    return real.apply(self, args);
  });
  wrap(Element.prototype, "attachShadow", (real, self, args) => {
    if ((args[0] as ShadowRootInit)?.mode === "closed") news.push([new WeakRef(self as Element), SEALED]);
    return real.apply(self, args);
  });

  const answers: { [Q in keyof Replies]: () => Replies[Q] } = {
    work: () => ({
      messages,
      pending: [...pending.values()].map(({ kind, cause, began, delay }) => ({
        kind,
        delay,
        byInput: cause === "input",
        age: now() - began,
      })),
    }),
    requests: () => requests,
    scripted: () => scripted,
    ambient: () => current === "ambient",
    begin: () => {
      root = "input";
      current = root;
      fired.clear();
      return true;
    },
    listeners: () => {
      for (const [element, type] of news) element.deref()?.dispatchEvent(new Event(type, { composed: true }));
      news = news.filter(([element]) => mayBeUnheard(element.deref()));
      return followsScrolling || !!window.onscroll;
    },
  };
  addEventListener(ASK, (event) => {
    const reply = answers[(event as CustomEvent<keyof Replies>).detail]?.();
    dispatchEvent(new CustomEvent(REPLY, { detail: JSON.stringify(reply ?? null) }));
  });
}

// A tab that was attached to before already has a probe.
if (ask("ambient") === undefined) install();
