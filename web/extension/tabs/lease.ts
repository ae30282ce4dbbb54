// A panel that is closed gets no chance to tidy up, so the background script is told what it holds.

export interface Held {
  tabs: number[];
  /** The id of the script that is registered in Firefox. */
  probe: string;
}

/** A background script that hears nothing for 30 s is stopped. */
const RENEW_MS = 10_000;

export class Lease {
  private port?: chrome.runtime.Port;
  private timer = 0;

  cover(held: Held): void {
    clearTimeout(this.timer);
    if (!this.port) {
      this.port = chrome.runtime.connect();
      this.port.onDisconnect.addListener(() => {
        this.port = undefined;
      });
    }
    this.port.postMessage(held);
    if (held.tabs.length) this.timer = window.setTimeout(() => this.cover(held), RENEW_MS);
  }
}

export function tidyUpAfterPanels(): void {
  chrome.runtime.onConnect.addListener((port) => {
    let held: Held = { tabs: [], probe: "" };
    port.onMessage.addListener((latest) => {
      held = latest;
    });
    port.onDisconnect.addListener(() => {
      if (!FIREFOX) for (const tabId of held.tabs) chrome.debugger.detach({ tabId });
      else if (held.tabs.length) chrome.scripting.unregisterContentScripts({ ids: [held.probe] });
    });
  });
}
