// A Firefox tab's requests, told as DevTools would tell them. Only their methods, addresses and statuses are passed on.

import type { Json } from "./tabs";

const TYPES: Record<string, string> = {
  main_frame: "Document",
  sub_frame: "Document",
  xmlhttprequest: "XHR",
  script: "Script",
};

/** Gives what ends the watch. */
export function watchTraffic(tabId: number, tell: (method: string, params: Json) => void): () => void {
  const redirects = new Map<string, number>();
  let isParsing = false;
  const about = ({ requestId, type, timeStamp: timestamp }: Json) => ({
    requestId,
    timestamp,
    loaderId: requestId,
    type: TYPES[type],
    top: type === "main_frame",
  });

  function onBeforeRequest(request: Json): void {
    const { method, url, requestId } = request;
    const status = redirects.get(requestId);
    redirects.delete(requestId);
    isParsing ||= request.type === "main_frame";
    const [initiator, redirectResponse] = [{ type: isParsing ? "parser" : "script" }, status && { status }];
    tell("Network.requestWillBeSent", { ...about(request), request: { method, url }, initiator, redirectResponse });
  }

  function onHeadersReceived(request: Json): void {
    const headers: Json = Object.fromEntries(request.responseHeaders.map((h: Json) => [h.name.toLowerCase(), h.value]));
    const status = request.statusCode;
    if (status >= 300 && status < 400 && headers.location) redirects.set(request.requestId, status);
    else {
      const response = { status, headers: { "retry-after": headers["retry-after"] ?? "" } };
      tell("Network.responseReceived", { ...about(request), response });
    }
  }

  const listeners = {
    onBeforeRequest,
    onHeadersReceived,
    onCompleted: (request: Json) => tell("Network.loadingFinished", about(request)),
    onErrorOccurred: (request: Json) => tell("Network.loadingFailed", { ...about(request), errorText: request.error }),
  };
  const events = chrome.webRequest as Json;
  const filter = { tabId, urls: ["http://*/*", "https://*/*"], types: Object.keys(TYPES) };
  for (const [name, listener] of Object.entries(listeners))
    events[name].addListener(listener, filter, ...(listener === onHeadersReceived ? [["responseHeaders"]] : []));
  const parsed = (news: Json) => {
    isParsing &&= news.tabId !== tabId || news.frameId !== 0;
  };
  chrome.webNavigation.onDOMContentLoaded.addListener(parsed);
  return () => {
    chrome.webNavigation.onDOMContentLoaded.removeListener(parsed);
    for (const [name, listener] of Object.entries(listeners)) events[name].removeListener(listener);
  };
}
