// Firefox has no DevTools for extensions, so the part of the protocol that jevelin uses is built from its own APIs.

import { Caller, Problem } from "../calls";
import type { Onward } from "../page/mouse";
import { CANCELLED, isWebPage, type Json, navigation, sessionOf, Tabs } from "./tabs";
import { watchTraffic } from "./traffic";

interface Document {
  id: string;
  tabId: number;
  frameId: number;
  /** None for the browser's error page or a frame that cannot be scripted, which read as empty. */
  reader?: Caller;
  port?: chrome.runtime.Port;
  url: string;
}

const WEB = ["http://*/*", "https://*/*"];
const CALL = /^jevelin\.(\w+)\(\.\.\.(.*)\)$/s;
/** A page that says that it is leaving may stay after all: for a mail link, or at its own "are you sure?". */
const LEAVE_MS = 2000;
const BACK_MS = 3000;
const BLANK_MS = 5000;
/** A document that has only just arrived may not take a script yet. */
const INJECT_PAUSES = [0, 100, 300, 600];

const frameName = (tabId: number, frameId: number) => (frameId ? `frame:${frameId}` : sessionOf(tabId));

export class FirefoxTabs extends Tabs {
  private readonly documents = new Map<string, Document>();
  private readonly leaving = new Map<string, number>();
  /** The request for each tab's latest top document. */
  private readonly loaders = new Map<number, string>();
  /** The address that each tab last failed to load. */
  private readonly failures = new Map<number, string>();
  private readonly unwatch = new Map<number, () => void>();
  private answers = {};
  private mayOpen = false;
  private lastDocument = 0;
  private inputs: Promise<unknown> = Promise.resolve();

  constructor(post: (message: Json) => void) {
    super(post);
    const on = (event: chrome.events.Event<(news: Json) => void>, hear: (news: Json) => void) =>
      event.addListener((news) => this.held.has(news.tabId) && hear(news));
    const { onBeforeNavigate, onCommitted, onErrorOccurred, onCompleted } = chrome.webNavigation as Json;
    on(onBeforeNavigate, ({ tabId, frameId, url }) => url.startsWith("http") && this.setLoading(tabId, frameId, true));
    on(onCommitted, ({ tabId, frameId, url }) => this.arrive(tabId, frameId, url));
    on(onErrorOccurred, ({ tabId, frameId, url, error }) => {
      const failed = CANCELLED.error.test(error) ? "" : url;
      if (failed && !frameId) this.failures.set(tabId, failed);
      this.stayUnlessArrived(tabId, frameId, CANCELLED.ms, failed);
    });
    on(onCompleted, ({ tabId, frameId, url }) => {
      if (isWebPage(url) && !this.documents.has(frameName(tabId, frameId))) this.arrive(tabId, frameId, url);
    });
  }

  protected async attach(tabId: number, isNew: boolean): Promise<string> {
    if (!isNew) {
      if (!(await chrome.permissions.contains({ origins: WEB }))) throw new Problem("no_access");
      await this.inject(tabId, 0);
      // Only a registered script runs before the page's own, and it cannot be limited to one tab.
      const where = { matches: WEB, allFrames: true, matchOriginAsFallback: true, persistAcrossSessions: false };
      await chrome.scripting.registerContentScripts([
        { ...where, id: this.probe, js: ["probe.js"], world: "MAIN", runAt: "document_start" },
      ]);
    }
    const tell = (method: string, params: Json) => {
      if (params.top) this.loaders.set(tabId, params.loaderId);
      this.tell(sessionOf(tabId), method, params);
    };
    this.unwatch.set(tabId, watchTraffic(tabId, tell));
    return sessionOf(tabId);
  }

  protected async detach(tabId: number): Promise<unknown> {
    this.unwatch.get(tabId)?.();
    this.unwatch.delete(tabId);
    for (const document of this.documents.values()) if (document.tabId === tabId) this.drop(document);
    return this.held.size || chrome.scripting.unregisterContentScripts({ ids: [this.probe] });
  }

  private async inject(tabId: number, frameId: number): Promise<void> {
    const where = { target: { tabId, frameIds: [frameId] }, injectImmediately: true };
    const probed = chrome.scripting.executeScript({ ...where, files: ["probe.js"], world: "MAIN" });
    const [[result]] = await Promise.all([chrome.scripting.executeScript({ ...where, files: ["content.js"] }), probed]);
    if (!result || "error" in result) throw new Error(String((result as Json)?.error ?? "The page takes no script"));
  }

  private setLoading(tabId: number, frameId: number, loading: boolean): void {
    const name = frameName(tabId, frameId);
    clearTimeout(this.leaving.get(name));
    const [method, navigationType] = [loading ? "frameStartedNavigating" : "frameStoppedLoading", "differentDocument"];
    this.tell(sessionOf(tabId), `Page.${method}`, { frameId: name, url: "", navigationType });
  }

  /** A download or an empty answer leaves the page as it was. A load that `failed` puts the browser's own there. */
  private stayUnlessArrived(tabId: number, frameId: number, ms: number, failed = ""): void {
    const name = frameName(tabId, frameId);
    const stay = () => {
      if (!this.held.has(tabId)) return;
      if (failed && !this.documents.has(name)) this.arrive(tabId, frameId, failed);
      else this.setLoading(tabId, frameId, false);
    };
    clearTimeout(this.leaving.get(name));
    this.leaving.set(name, window.setTimeout(stay, ms));
  }

  /** A frame has a new document. */
  private async arrive(tabId: number, frameId: number, url: string): Promise<void> {
    const name = frameName(tabId, frameId);
    if (!frameId && url === "about:blank") return; // A new tab, on its way to its page.
    clearTimeout(this.leaving.get(name));
    const earlier = [...this.documents.values()].filter(
      (d) => d.tabId === tabId && (!frameId || d.frameId === frameId),
    );
    for (const document of earlier) this.drop(document);
    this.tellNavigated(tabId, frameId);
    await this.connect(tabId, frameId, url);
  }

  private tellNavigated(tabId: number, frameId: number, unreachableUrl = ""): void {
    const frame = { id: frameName(tabId, frameId), loaderId: this.loaders.get(tabId) ?? "", unreachableUrl };
    this.tell(sessionOf(tabId), "Page.frameNavigated", { frame });
  }

  private async connect(tabId: number, frameId: number, url = ""): Promise<void> {
    const name = frameName(tabId, frameId);
    if (this.documents.has(name)) return;
    const document: Document = { id: String(++this.lastDocument), tabId, frameId, url };
    this.documents.set(name, document);
    let scriptable = false;
    for (const pause of frameId ? [0] : INJECT_PAUSES) {
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
      scriptable = await this.inject(tabId, frameId).then(
        () => true,
        () => false,
      );
      if (this.documents.get(name) !== document) return;
      if (scriptable) break;
    }
    // A page that cannot be read must never pass for one that was reached.
    if (scriptable) this.listen(document);
    else if (!frameId && this.failures.get(tabId) === url) this.tellNavigated(tabId, 0, url);
    else if (!frameId) return this.lose(tabId, "unscriptable");
    const context = { name: "jevelin", id: 0, uniqueId: document.id, auxData: { frameId: name } };
    this.tell(sessionOf(tabId), "Runtime.executionContextCreated", { context });
  }

  private listen(document: Document): void {
    const port = chrome.tabs.connect(document.tabId, { frameId: document.frameId });
    const reader = new Caller((call) => port.postMessage(call));
    Object.assign(document, { port, reader });
    port.onMessage.addListener((message) => (message.news ? this.hear(document, message) : reader.hear(message)));
    port.onDisconnect.addListener(() => this.drop(document));
    this.instruct(document);
  }

  private instruct({ reader }: Document): void {
    reader?.ask("answerDialogs", this.working ? this.answers : null).catch(() => {});
  }

  private drop(document: Document): void {
    const name = frameName(document.tabId, document.frameId);
    if (this.documents.get(name) !== document) return;
    this.documents.delete(name);
    const gone = { executionContextUniqueId: document.id };
    this.tell(sessionOf(document.tabId), "Runtime.executionContextDestroyed", gone);
    document.reader?.end(new Problem("gone", "The document is gone"));
    document.port?.disconnect();
  }

  private async hear({ tabId, frameId }: Document, { news, ...about }: Json): Promise<void> {
    if (news === "dialog") {
      this.answers = {};
      this.tell(sessionOf(tabId), "Page.javascriptDialogOpening", about);
    } else if (news === "leaving") {
      this.setLoading(tabId, frameId, true);
      this.stayUnlessArrived(tabId, frameId, LEAVE_MS);
    } else if (news === "window" && this.mayOpen) {
      this.mayOpen = false; // One for each input, as a browser allows.
      this.tell(sessionOf(tabId), "Page.windowOpen", { url: about.url });
      if (!about.blocked) return;
      const { windowId, active, index, cookieStoreId } = (await chrome.tabs.get(tabId)) as Json;
      // Opening a tab in a container takes the cookies permission, and outside it the tab would have other logins.
      if (cookieStoreId.startsWith("firefox-container")) return;
      const beside = { windowId, active, index: index + 1, openerTabId: tabId };
      await this.adopt(tabId, (await chrome.tabs.create({ url: about.url, ...beside })).id as number);
    }
  }

  protected async carryOut(session: string, method: string, params: Json): Promise<Json | undefined> {
    if (method === "Jevelin.work" || method === "Jevelin.answers") {
      this.answers = method === "Jevelin.answers" ? params : {};
      for (const document of this.documents.values()) this.instruct(document);
    }
    if (!session) return;
    const tabId = this.heldAs(session);
    if (method.startsWith("Input.")) return this.give(tabId, method, params);
    switch (method) {
      case "Runtime.enable":
        return this.begin(tabId);
      case "Runtime.evaluate":
        return this.evaluate(params);
      case "DOM.describeNode":
        if (!(params.objectId > 0)) throw new Error("It is no frame");
        await this.connect(tabId, params.objectId);
        return { node: { frameId: frameName(tabId, params.objectId) } };
      case "Page.navigate":
        return { errorText: await navigation(tabId, () => chrome.tabs.update(tabId, { url: params.url })) };
      case "Page.reload":
        return void (await navigation(tabId, () => chrome.tabs.reload(tabId)));
      case "Page.getNavigationHistory": {
        const reader = this.documents.get(session)?.reader;
        const isFirst = reader && !(await reader.ask("canGoBack"));
        return { entries: [{ id: 0, url: "earlier" }], currentIndex: isFirst ? 0 : 1 };
      }
      case "Page.navigateToHistoryEntry":
        return void (await navigation(tabId, () => chrome.tabs.goBack(tabId), BACK_MS));
      case "DOM.setFileInputFiles":
        throw new Error("An extension cannot reach files");
    }
  }

  private async begin(tabId: number): Promise<undefined> {
    if (this.held.size === 1) return void (await this.connect(tabId, 0));
    // A new tab may have loaded before we listened, or be one that its opener writes into.
    const catchUp = async (mayBeBlank: boolean) => {
      const { url = "", status } = await chrome.tabs.get(tabId);
      if (status !== "complete" || !this.held.has(tabId) || this.documents.has(sessionOf(tabId))) return;
      if (!(mayBeBlank || isWebPage(url))) return;
      this.tellNavigated(tabId, 0);
      await this.connect(tabId, 0, url);
    };
    setTimeout(() => catchUp(true).catch(() => {}), BLANK_MS);
    await catchUp(false);
  }

  private async evaluate({ expression, uniqueContextId, returnByValue }: Json): Promise<Json> {
    const document = [...this.documents.values()].find(({ id }) => id === uniqueContextId);
    const [, name = "", given = "[]"] = CALL.exec(expression) ?? [];
    if (!document) throw new Error("The document is gone");
    if (!document.reader) {
      const page = JSON.stringify({ url: document.url, controls: [], lines: [], forms: [] });
      return {
        result: { value: name === "read" ? { page, edition: 1, frames: [], downloads: 0, suspects: 0 } : null },
      };
    }
    try {
      // The only elements that are asked for are frames, and a frame's id stands for it.
      const value = await document.reader.ask(returnByValue ? name : "frameOf", ...JSON.parse(given));
      return { result: returnByValue ? { value } : { objectId: value } };
    } catch (error) {
      if (!(error instanceof Problem && error.code === "page")) throw error;
      return { exceptionDetails: { text: error.message } };
    }
  }

  /** Input goes in order, to the top document, which names the frame that it is meant for. */
  private give(tabId: number, method: string, params: Json): Promise<undefined> {
    const given = this.inputs.then(async () => {
      let onward: Onward | undefined = { frameId: 0, params };
      this.mayOpen = true;
      while (onward) {
        const reader: Caller | undefined = this.documents.get(frameName(tabId, onward.frameId))?.reader;
        // A document that is lost meanwhile is the input's own doing.
        onward = await reader?.ask<Onward | undefined>(method, onward.params).catch(() => undefined);
      }
      return undefined;
    });
    this.inputs = given;
    return given;
  }
}
