import { Archive, Repeat, Search, Settings, SquarePen } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Logo } from "../ui/basics";
import { useWords } from "../ui/language";
import { isHeld, isWorking } from "../ui/model";
import { plain } from "../ui/wording";
import { ConversationMenu } from "./ConversationMenu";
import type { Summary } from "./protocol";
import { ask, report, useNews } from "./server";
import { startConversation } from "./useConversation";

const PAGE = 50;

interface Props {
  current: string;
  version: string;
  online: boolean;
  onLeave(): void;
  onFlows(): void;
  onSettings(): void;
}

export function History({ current, version, online, onLeave, onFlows, onSettings }: Props) {
  const t = useWords();
  const [filter, setFilter] = useState({ query: "", archived: false, limit: PAGE });
  const [found, setFound] = useState<Summary[]>();
  // A running task changes the history at each step, so only one request is out at a time.
  const loading = useRef({ busy: false, stale: false, filter }).current;
  loading.filter = filter;

  async function load() {
    loading.stale = true;
    if (loading.busy) return;
    loading.busy = true;
    while (loading.stale) {
      loading.stale = false;
      await ask<Summary[]>({ type: "history", ...loading.filter }).then(setFound, report);
    }
    loading.busy = false;
  }
  useEffect(() => void (online && load()), [filter, online]);
  useNews("history", load);

  return (
    <nav class="history" aria-label={t("history")}>
      <p class="brand">
        <Logo /> jevelin
      </p>
      <Button
        icon={SquarePen}
        label={t("history.new")}
        onClick={() => {
          startConversation();
          (document.activeElement as HTMLElement).blur(); // The message box then takes the focus.
          onLeave();
        }}
      />
      <label class="search">
        <Search size={15} aria-hidden="true" />
        <input
          type="search"
          maxLength={200}
          aria-label={t("history.search")}
          placeholder={t("history.search")}
          value={filter.query}
          onInput={(event) => setFilter({ ...filter, query: event.currentTarget.value, limit: PAGE })}
        />
      </label>
      <div class="shelves">
        {[false, true].map((archived) => (
          <button
            key={archived}
            type="button"
            aria-pressed={filter.archived === archived}
            onClick={() => setFilter({ ...filter, archived, limit: PAGE })}
          >
            {t(archived ? "history.archived" : "history.recent")}
          </button>
        ))}
      </div>
      <div class="found">
        <ul>
          {found?.map((summary) => (
            <li key={summary.id}>
              <a
                href={`#${summary.id}`}
                aria-current={summary.id === current ? "page" : undefined}
                title={plain(summary.title)}
                onClick={onLeave}
              >
                {summary.state && (isWorking(summary.state) || isHeld(summary.state)) && (
                  <span
                    class={`dot ${isHeld(summary.state) ? "held" : ""}`}
                    role="img"
                    aria-label={t(`state.${summary.state}`)}
                  />
                )}
                {summary.archived && !filter.archived && (
                  <Archive size={13} role="img" aria-label={t("history.archived")} />
                )}
                <span>{plain(summary.title)}</span>
              </a>
              <ConversationMenu summary={summary} isShown={summary.id === current} />
            </li>
          ))}
        </ul>
        {found?.length === 0 && <p class="hint">{t(filter.query ? "history.noMatch" : "history.empty")}</p>}
        {found?.length === filter.limit && (
          <Button
            look="quiet"
            label={t("history.more")}
            onClick={() => setFilter({ ...filter, limit: filter.limit + PAGE })}
          />
        )}
      </div>
      <div class="about">
        <Button look="quiet" icon={Repeat} label={t("flows")} onClick={onFlows} />
      </div>
      <div class="about">
        <Button look="quiet" icon={Settings} label={t("settings")} onClick={onSettings} />
        <span class="hint">v{version}</span>
      </div>
    </nav>
  );
}
