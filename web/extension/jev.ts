// The one place where the key is used, and where anything leaves the browser.

import { Problem } from "./calls";
import type { Settings } from "./storage";

const ATTEMPT_MS = 6000;
const THIS_MACHINE = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

/** What Firefox asks the person to agree to before anything is sent. */
function consent(): chrome.permissions.Permissions {
  const gecko = chrome.runtime.getManifest().browser_specific_settings.gecko;
  return { data_collection: gecko.data_collection_permissions.optional } as chrome.permissions.Permissions;
}

/** Firefox asks only while it handles a click, so nothing may be awaited before this. */
export async function askConsent(): Promise<void> {
  if (FIREFOX && !(await chrome.permissions.request(consent()))) throw new Problem("no_consent");
}

export async function mayAskJev({ decider }: Settings): Promise<boolean> {
  return decider !== "embedded" && (!FIREFOX || (await chrome.permissions.contains(consent())));
}

export const originOf = (url: string) => URL.parse(url.trim())?.origin;

export function checkEndpoint({ url, key }: Settings): void {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.search || address.hash)
    throw new Problem("bad_endpoint");
  if (!/^[!-~]*$/.test(key)) throw new Problem("bad_key");
  if (key && address.protocol === "http:" && !THIS_MACHINE.test(address.hostname)) throw new Problem("plain_http");
}

/** The status, 0 if no answer came, and what was said. */
export async function askJev({ url, model, key }: Settings, request: object): Promise<[number, string]> {
  try {
    const reply = await fetch(`${url.replace(/(\/v1(\/systemone)?)?\/*$/, "")}/v1/systemone`, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, ...request }),
      // A redirect would take the page's text, and perhaps the key, somewhere that the person did not name.
      redirect: "error",
      credentials: "omit",
      signal: AbortSignal.timeout(ATTEMPT_MS),
    });
    const said = await reply.text();
    return [reply.status, key && !reply.ok ? said.replaceAll(key, "…") : said];
  } catch (error) {
    return [0, (error as Error).message];
  }
}

/** Asks one small question, since a listing of models may take any key. */
export async function testConnection(settings: Settings): Promise<void> {
  const questions = { greets: { type: "noul", instructions: "Is `text` a greeting?" } };
  const [status, said] = await askJev(settings, { state: { text: "Hello" }, questions });
  if (status === 200 && /"answers"\s*:/.test(said)) return;
  const code = status === 401 || status === 403 ? "key_refused" : status ? "not_jev" : "no_reply";
  throw new Problem(code, status ? `HTTP ${status}` : "");
}
