// The entry point in the isolated world, which the page can neither see nor call.

import * as act from "./act";
import { hasMoreComing, type Patience, settle } from "./settle";
import { readDocument } from "./walk";

/** Settles, then reads the page as JSON text. Null if the document is on its way out. */
async function read(label: string, patience: Patience, network: boolean, limit: number): Promise<string | null> {
  act.landed();
  if (!(await settle(patience, network, limit))) return null;
  return JSON.stringify({ ...readDocument(label), more_coming: hasMoreComing(network) });
}

function saveStorage(): [Record<string, string>, Record<string, string>] {
  return [{ ...localStorage }, { ...sessionStorage }];
}

function restoreStorage(origin: string, local: Record<string, string>, session: Record<string, string>): void {
  if (location.origin !== origin) return;
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
  for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
}

Object.assign(globalThis, { jevelin: { ...act, read, saveStorage, restoreStorage } });
