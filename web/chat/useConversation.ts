// The conversation on show. Its id is in the address, so a reload, a second window and Back all find it.

import { useEffect, useState } from "preact/hooks";
import type { Turn } from "../ui/model";
import type { News, Summary, View } from "./protocol";
import { tell, useNews } from "./server";

export interface Shown {
  summary: Summary;
  turns: Turn[];
  view?: View;
}

export function startConversation(): void {
  location.hash = crypto.randomUUID();
}

function idInAddress(): string {
  if (!/^#[\w-]{8,64}$/.test(location.hash)) history.replaceState(null, "", `#${crypto.randomUUID()}`);
  return location.hash.slice(1);
}

export function useConversation(online: boolean): Shown | undefined {
  const [shown, setShown] = useState<News["conversation"]>();
  const [view, setView] = useState<View>();
  useEffect(() => {
    const open = () => online && tell({ type: "open", conversation: idInAddress() });
    open();
    addEventListener("hashchange", open);
    return () => removeEventListener("hashchange", open);
  }, [online]);
  useNews("conversation", ({ summary, turns }) => setShown({ summary, turns }));
  useNews("view", (news) => setView(news.view));
  useNews("turn", ({ turn }) =>
    setShown((old) => old && { ...old, turns: old.turns.toSpliced(turn.number - 1, 1, turn) }),
  );
  return shown && { ...shown, view };
}
