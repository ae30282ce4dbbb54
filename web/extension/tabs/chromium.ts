// Chromium gives an extension DevTools' protocol for a tab, and with it trusted input.

import { type Json, sessionOf, Tabs } from "./tabs";

export class ChromiumTabs extends Tabs {
  /** The tab of each frame that has a session of its own. */
  private readonly frames = new Map<string, number>();
  private readonly opening = new Set<number>();

  constructor(post: (message: Json) => void) {
    super(post);
    chrome.debugger.onEvent.addListener(({ tabId = 0, sessionId }, method, params: Json = {}) => {
      if (!this.held.has(tabId)) return;
      if (method === "Target.attachedToTarget") this.frames.set(params.sessionId, tabId);
      if (method === "Target.detachedFromTarget") this.frames.delete(params.sessionId);
      if (method.startsWith("Page.download")) this.tell("", method.replace("Page", "Browser"), params);
      this.tell(sessionId ?? sessionOf(tabId), method, params);
    });
    chrome.debugger.onDetach.addListener(async ({ tabId = 0 }, reason) => {
      if (reason === "canceled_by_user") return this.lose(tabId, "cancelled");
      // The browser gives one reason for a tab that closed and for one that went where we may not follow.
      const tab = await chrome.tabs.get(tabId).catch(() => undefined);
      this.lose(tabId, tab ? "unscriptable" : "tab_closed");
    });
  }

  protected async attach(tabId: number, isNew: boolean): Promise<string> {
    await chrome.debugger.attach({ tabId }, "1.3");
    if (isNew) this.opening.add(tabId);
    return (await chrome.debugger.getTargets()).find((target) => target.tabId === tabId)?.id ?? "";
  }

  protected detach(tabId: number): Promise<unknown> {
    return chrome.debugger.detach({ tabId });
  }

  protected async carryOut(session: string, method: string, params: Json): Promise<Json | undefined> {
    if (!session) return;
    const holder = this.frames.get(session);
    const to = holder === undefined ? { tabId: this.heldAs(session) } : { tabId: holder, sessionId: session };
    const reply = await chrome.debugger.sendCommand(to, method, params);
    if (method === "Page.enable" && this.opening.delete(to.tabId)) await this.catchUp(to.tabId);
    return reply;
  }

  /** A new tab does not wait for an extension, and may have loaded before we listened. */
  private async catchUp(tabId: number): Promise<void> {
    const { frameTree } = (await chrome.debugger.sendCommand({ tabId }, "Page.getFrameTree")) as Json;
    if (/^(https?|chrome-error):/.test(frameTree.frame.url))
      this.tell(sessionOf(tabId), "Page.frameNavigated", { frame: frameTree.frame });
  }
}
