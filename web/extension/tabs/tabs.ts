// What `jevelin.browser` takes for a browser: DevTools' protocol, for one tab and those that it opens.

import { Problem } from "../calls";
import { Lease } from "./lease";

// biome-ignore lint/suspicious/noExplicitAny: the protocol's own JSON
export type Json = Record<string, any>;

interface Command {
  id: number;
  method: string;
  params: Json;
  sessionId?: string;
}

const OPEN_MS = 30_000;

/** Firefox also reports a load as cancelled when it only moves to another process, and it then arrives at once. */
export const CANCELLED = { error: /2152398850|ABORTED/, ms: 1500 };

export const isWebPage = (url = "") => /^https?:/.test(url);
export const sessionOf = (tabId: number) => `tab:${tabId}`;

/** The tab in front of the panel's window. Where the panel is itself a tab, the one that was in front last. */
export async function tabInFront(): Promise<chrome.tabs.Tab | undefined> {
  const own = await chrome.tabs.getCurrent();
  if (!own) return (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
  const others = (await chrome.tabs.query({})).filter((tab) => tab.id !== own.id);
  return others.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}

/** Does what should move a tab, and waits until it has arrived. Gives the browser's error, if there is one. */
export function navigation(tabId: number, move: () => Promise<unknown>, limit = OPEN_MS): Promise<string> {
  const { onCommitted, onErrorOccurred, onHistoryStateUpdated, onReferenceFragmentUpdated } = chrome.webNavigation;
  const events = [onCommitted, onErrorOccurred, onHistoryStateUpdated, onReferenceFragmentUpdated];
  const { promise, resolve } = Promise.withResolvers<string>();
  let timer = setTimeout(resolve, limit, "no answer");
  function hear(news: Json): void {
    if (news.tabId !== tabId || news.frameId || news.url === "about:blank") return;
    clearTimeout(timer);
    if (CANCELLED.error.test(news.error)) timer = setTimeout(resolve, CANCELLED.ms, "");
    else resolve(news.error ?? "");
  }
  for (const event of events) event.addListener(hear);
  move().catch((error) => resolve(error.message));
  return promise.finally(() => {
    clearTimeout(timer);
    for (const event of events) event.removeListener(hear);
  });
}

export abstract class Tabs {
  /** The target id of each tab that the run holds, by tab id. */
  protected readonly held = new Map<number, string>();
  protected working = false;
  protected readonly probe = `probe-${crypto.randomUUID()}`;
  private readonly lease = new Lease();
  private lost = 0;
  private choosing: Promise<unknown> = Promise.resolve();

  constructor(private readonly post: (message: Json) => void) {
    chrome.tabs.onRemoved.addListener((tabId) => this.lose(tabId, "tab_closed"));
    chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) =>
      this.adopt(sourceTabId, tabId),
    );
  }

  /** Gives the tab's target id, which is also its top frame's. Throws if its page cannot be driven. */
  protected abstract attach(tabId: number, isNew: boolean): Promise<string>;
  protected abstract detach(tabId: number): Promise<unknown>;
  /** `session` is empty for the browser's own commands. */
  protected abstract carryOut(session: string, method: string, params: Json): Promise<Json | undefined>;

  /**
   * Takes the tab in front or, `again`, the one that was lost. One that shows no web page is first sent to `start`, if
   * the goal names that.
   */
  choose(start: string, again: boolean): Promise<{ target: string; opened: boolean }> {
    const chosen = this.take(start, again);
    this.choosing = chosen.catch(() => {});
    return chosen;
  }

  private async take(start: string, again: boolean) {
    const tab = await (again ? chrome.tabs.get(this.lost).catch(() => undefined) : tabInFront());
    if (again && !tab) throw new Problem("tab_closed");
    const { id: tabId, url } = tab ?? {};
    const opened = !isWebPage(url);
    if (tabId === undefined || (opened && !start)) throw new Problem("unscriptable");
    const error = opened && (await navigation(tabId, () => chrome.tabs.update(tabId, { url: start })));
    if (error) throw new Problem("browser_error", error);
    const target = await this.attach(tabId, false).catch((error) => {
      throw error instanceof Problem ? error : new Problem("unscriptable", error.message);
    });
    this.hold(tabId, target);
    return { target, opened };
  }

  async release(): Promise<void> {
    this.working = false;
    await this.choosing; // A run may be stopped while its tab is being taken.
    await Promise.all([...this.held.keys()].map((tabId) => this.letGo(tabId)));
  }

  private hold(tabId: number, target: string): void {
    this.held.set(tabId, target);
    this.lease.cover({ tabs: [...this.held.keys()], probe: this.probe });
  }

  private async letGo(tabId: number): Promise<void> {
    if (!this.held.delete(tabId)) return;
    this.lease.cover({ tabs: [...this.held.keys()], probe: this.probe });
    await this.detach(tabId).catch(() => {}); // The tab may be gone.
  }

  /** A tab that the person opens from the page while the run waits for them is theirs. */
  protected async adopt(opener: number, tabId: number): Promise<void> {
    const openerId = this.held.get(opener);
    if (!(openerId && this.working) || this.held.has(tabId)) return;
    const targetId = await this.attach(tabId, true).catch(() => "");
    if (!targetId) return;
    this.hold(tabId, targetId);
    if (!this.held.has(opener)) return this.letGo(tabId);
    const targetInfo = { targetId, openerId };
    this.tell("", "Target.attachedToTarget", { sessionId: sessionOf(tabId), targetInfo, waitingForDebugger: true });
  }

  protected lose(tabId: number, reason: string): void {
    if (!this.held.has(tabId)) return;
    this.lost = tabId;
    this.tell("", "Target.detachedFromTarget", { sessionId: sessionOf(tabId), reason });
    this.letGo(tabId);
  }

  protected tell(sessionId: string, method: string, params: Json): void {
    this.post({ sessionId, method, params });
  }

  protected heldAs(name: string): number {
    const [tabId] = [...this.held].find(([id, target]) => name === target || name === sessionOf(id)) ?? [];
    if (tabId === undefined) throw new Error("The tab is gone");
    return tabId;
  }

  obey({ id, method, params, sessionId = "" }: Command): void {
    this.command(sessionId, method, params).then(
      (result = {}) => this.post({ id, result }),
      (error) => this.post({ id, error: { message: error.message } }),
    );
  }

  private async command(session: string, method: string, params: Json): Promise<Json | undefined> {
    if (method === "Target.attachToTarget") return { sessionId: sessionOf(this.heldAs(params.targetId)) };
    if (method === "Target.detachFromTarget") return void (await this.letGo(this.heldAs(params.sessionId)));
    if (method === "Target.closeTarget") return void (await chrome.tabs.remove(this.heldAs(params.targetId)));
    if (method === "Jevelin.work") this.working = params.working;
    return this.carryOut(session, method, params);
  }
}
