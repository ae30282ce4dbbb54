// The three panes. Where they do not fit side by side, history is a drawer and the other two take turns.

import { AppWindow, Menu, MessageSquare, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Modal } from "../ui/basics";
import { useWords } from "../ui/language";
import { plain } from "../ui/wording";
import { BrowserPane } from "./BrowserPane";
import { ChatPane } from "./ChatPane";
import { FlowsDialog, SaveFlowDialog } from "./Flows";
import { History } from "./History";
import type { News, Problem } from "./protocol";
import { SettingsDialog } from "./SettingsDialog";
import { useNews } from "./server";
import type { Shown } from "./useConversation";

const PANES = { chat: MessageSquare, browser: AppWindow };
const TOAST_MS = 8000;

export function Workspace({
  summary,
  turns,
  view,
  settings,
  version,
  online,
}: Shown & News["settings"] & { online: boolean }) {
  const t = useWords();
  const [pane, setPane] = useState<keyof typeof PANES>("chat");
  const [open, setOpen] = useState<"history" | "settings" | "flows" | { saving: number }>();
  const [state, title] = [turns.at(-1)?.state, plain(summary.title) || t("history.new")];
  useEffect(
    () => setPane(state === "driving" ? "browser" : "chat"),
    [state === "driving", state === "waiting", state === "finished", summary.id],
  );
  useEffect(() => {
    document.title = `${state === "waiting" ? "● " : ""}${title} · jevelin`;
  }, [title, state]);
  const close = () => setOpen(undefined);
  const history = (
    <History
      current={summary.id}
      version={version}
      online={online}
      onLeave={close}
      onFlows={() => setOpen("flows")}
      onSettings={() => setOpen("settings")}
    />
  );

  return (
    <div class={`workspace showing-${pane}`}>
      <div class="sidebar">{open !== "history" && history}</div>
      <header class="heading">
        <Button look="icon" icon={Menu} label={t("history")} onClick={() => setOpen("history")} />
        <h1>{title}</h1>
        <div class="switch">
          {(["chat", "browser"] as const).map((name) => {
            const Icon = PANES[name];
            return (
              <button key={name} type="button" aria-pressed={pane === name} onClick={() => setPane(name)}>
                <Icon size={15} aria-hidden="true" />
                {t(`pane.${name}`)}
              </button>
            );
          })}
        </div>
      </header>
      <main>
        <ChatPane
          key={summary.id}
          id={summary.id}
          turns={turns}
          onOpenPage={() => setPane("browser")}
          onSaveFlow={(saving) => setOpen({ saving })}
        />
        <BrowserPane key={`${summary.id} view`} summary={summary} view={view} state={state} online={online} />
        <Toast />
      </main>
      {open === "history" && (
        <Modal title={t("history")} look="drawer" onClose={close}>
          {history}
        </Modal>
      )}
      {open === "flows" && <FlowsDialog onClose={close} />}
      {typeof open === "object" && (
        <SaveFlowDialog turn={open.saving} onClose={close} onSaved={() => setOpen("flows")} />
      )}
      {open === "settings" && <SettingsDialog settings={settings} version={version} onClose={close} />}
    </div>
  );
}

function Toast() {
  const t = useWords();
  const [problem, setProblem] = useState<Problem>();
  useNews("problem", (news) => news.problem.code !== "offline" && setProblem(news.problem));
  useEffect(() => {
    const timer = setTimeout(() => setProblem(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [problem]);
  if (!problem) return null;
  return (
    <div class="toast">
      <p role="alert">
        {t(t.known(`reason.${problem.code}`, "reason.other"))} <span lang="en">{problem.message}</span>
      </p>
      <Button look="icon" icon={X} label={t("close")} onClick={() => setProblem(undefined)} />
    </div>
  );
}
