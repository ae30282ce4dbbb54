// Settings and recent goals, in the extension's local storage. Nothing is synced.

import type { Looks } from "../ui/fields";
import { HIDDEN } from "../ui/wording";

export interface Settings extends Looks {
  decider: "embedded" | "auto" | "jev";
  url: string;
  model: string;
  key: string;
}

export const USUAL: Settings = {
  language: "",
  theme: "system",
  decider: "embedded",
  url: "https://api.typesafe.ai",
  model: "jev-latest",
  key: "",
};
const VERSION = 1;
const RECENT_GOALS = 12;

export const loadSettings = () => chrome.storage.local.get<Settings>(USUAL);

export const saveSettings = (changes: Partial<Settings>) => chrome.storage.local.set({ version: VERSION, ...changes });

export async function loadRecent(): Promise<string[]> {
  return (await chrome.storage.local.get<{ recent?: string[] }>("recent")).recent ?? [];
}

export const saveRecent = (recent: string[]) => chrome.storage.local.set({ version: VERSION, recent });

/** A goal that held a secret is not kept, and neither is one from a private window. */
export async function remember(goal: string): Promise<void> {
  if (goal.match(HIDDEN) || (await chrome.windows.getCurrent()).incognito) return;
  await saveRecent([goal, ...(await loadRecent()).filter((other) => other !== goal)].slice(0, RECENT_GOALS));
}
