// The entry point in the isolated world, which the page can neither see nor call.

import * as keyboard from "./keyboard";
import type { Reading } from "./model";
import * as pointer from "./pointer";
import { resolve } from "./refs";
import { currentReading, forgetReading, isLarge } from "./reuse";
import * as scrolling from "./scroll";
import { causeOf, isScripted } from "./sending";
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

let latest: { reading?: Reading; coming?: boolean; page: string; edition: number } = { page: "", edition: 0 };

function writeOut(reading: Reading, coming: boolean): void {
  if (reading === latest.reading && coming === latest.coming) return;
  const page = JSON.stringify({ ...reading, frames: undefined, more_coming: coming, scripted: isScripted() });
  latest = { reading, coming, page, edition: latest.edition + Number(page !== latest.page) };
}

/**
 * Settles, then reads the page as JSON text. Null if the document is on its way out. A text that is the same as the
 * edition `known` to the caller is not sent again. A large document is read only once `drawn` is given; see reuse.ts.
 */
async function read(
  label: string,
  patience: Patience,
  network: boolean,
  limit: number,
  renew = false,
  known = 0,
  drawn?: string,
) {
  pointer.landed();
  if (!(await settle(patience, network, limit))) return null;
  document.documentElement?.getBoundingClientRect(); // Styles and layout are brought up to date.
  const settledAt = Date.now();
  if (drawn === undefined && isLarge()) return { large: true, settledAt };
  const reading = currentReading(label, renew, drawn ?? "");
  writeOut(reading, hasMoreComing(network));
  const asked = downloads;
  downloads = 0;
  const { page, edition } = latest;
  const { frames } = reading;
  return {
    page: edition === known ? "" : page,
    edition,
    frames,
    downloads: asked,
    suspects: suspects.length,
    settledAt,
  };
}

/** A look at the top document alone that takes no news away from the next reading. */
async function glance(label: string, network: boolean, limit: number): Promise<string | null> {
  if (!(await settle("brisk", network, limit))) return null;
  forgetReading();
  return JSON.stringify(readDocument(label));
}

function saveStorage(): [Record<string, string>, Record<string, string>] {
  return [{ ...localStorage }, { ...sessionStorage }];
}

function restoreStorage(origin: string, local: Record<string, string>, session: Record<string, string>): void {
  if (location.origin !== origin || window !== top) return;
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
  for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
}

const reading = { read, glance, causeOf, settle, nextFrame, resolve, unseal, takeSuspects: () => suspects.splice(0) };
const acting = { ...keyboard, ...pointer, ...scrolling, begin, checked, markToSave };
Object.assign(globalThis, { jevelin: { ...reading, ...acting, ...watching, saveStorage, restoreStorage } });
