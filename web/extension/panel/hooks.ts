// The panel's state: its turns, what is stored, and the tab that it faces.

import { useEffect, useMemo, useState } from "preact/hooks";
import { isHeld, isWorking, type Turn } from "../../ui/model";
import { type Agent, startAgent } from "../agent";
import { remember } from "../storage";
import { tabInFront } from "../tabs/tabs";

export function useAgent(): [Agent, Turn[]] {
  const [turns, setTurns] = useState<Turn[]>([]);
  const agent = useMemo(
    () =>
      startAgent((turn) => {
        setTurns((known) => (turn.number > known.length ? [...known, turn] : known.with(turn.number - 1, turn)));
        // Only at the end is it known which of its words were secrets.
        if (!isWorking(turn.state) && !isHeld(turn.state)) remember(turn.text);
      }),
    [],
  );
  return [agent, turns];
}

interface Source {
  addListener(listener: () => void): void;
  removeListener(listener: () => void): void;
}

function useCurrent<T>(load: () => Promise<T>, sources: Source[]): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const refresh = () => void load().then(setValue);
    refresh();
    for (const source of sources) source.addListener(refresh);
    return () => {
      for (const source of sources) source.removeListener(refresh);
    };
  }, [load]);
  return value;
}

export const useStored = <T>(load: () => Promise<T>) => useCurrent(load, [chrome.storage.onChanged]);

const { onActivated, onUpdated, onRemoved } = chrome.tabs;
export const useTabInFront = () => useCurrent(tabInFront, [onActivated, onUpdated, onRemoved]);
