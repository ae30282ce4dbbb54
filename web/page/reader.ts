// The entry point in the isolated world, which the page can neither see nor call.

import * as keyboard from "./keyboard";
import * as pointer from "./pointer";
import { resolve } from "./refs";
import * as scrolling from "./scroll";
import { hasMoreComing, nextFrame, type Patience, settle } from "./settle";
import { begin, checked, markToSave } from "./target";
import { suspects, unseal } from "./tree";
import { readDocument } from "./walk";
import * as watching from "./watching";

let downloads = 0;
// A link with a `download` attribute starts no navigation that the browser would tell of before the file arrives.
globalThis.navigation?.addEventListener("navigate", (event) => {
  if (event.downloadRequest !== null) downloads++;
});

let latest = { page: "", edition: 0 };

/**
 * Settles, then reads the page as JSON text. Null if the document is on its way out. The page is always read afresh, but
 * a text that is the same as the edition `known` to the caller is not sent again.
 */
async function read(label: string, patience: Patience, network: boolean, limit: number, renew = false, known = 0) {
  pointer.landed();
  if (!(await settle(patience, network, limit))) return null;
  const { frames, ...reading } = readDocument(label, renew);
  const page = JSON.stringify({ ...reading, more_coming: hasMoreComing(network) });
  const asked = downloads;
  downloads = 0;
  if (page !== latest.page) latest = { page, edition: latest.edition + 1 };
  const { edition } = latest;
  return { page: edition === known ? "" : page, edition, frames, downloads: asked, suspects: suspects.length };
}

/** A look at the top document alone that takes no news away from the next reading. */
async function glance(label: string, network: boolean, limit: number): Promise<string | null> {
  return (await settle("brisk", network, limit)) ? JSON.stringify(readDocument(label)) : null;
}

function saveStorage(): [Record<string, string>, Record<string, string>] {
  return [{ ...localStorage }, { ...sessionStorage }];
}

function restoreStorage(origin: string, local: Record<string, string>, session: Record<string, string>): void {
  if (location.origin !== origin || window !== top) return;
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
  for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
}

const reading = { read, glance, settle, nextFrame, resolve, unseal, takeSuspects: () => suspects.splice(0) };
const acting = { ...keyboard, ...pointer, ...scrolling, begin, checked, markToSave };
Object.assign(globalThis, { jevelin: { ...reading, ...acting, ...watching, saveStorage, restoreStorage } });
