import { Globe, GlobeOff, History, Settings as SettingsIcon } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Logo, Modal } from "../../ui/basics";
import { Composer } from "../../ui/Composer";
import { translator, useWords, Words } from "../../ui/language";
import { isWorking, type TurnActions } from "../../ui/model";
import { TurnView } from "../../ui/TurnView";
import { applyTheme } from "../../ui/theme";
import { siteOf } from "../../ui/wording";
import type { Problem } from "../calls";
import { loadRecent, loadSettings, type Settings, USUAL } from "../storage";
import { isWebPage } from "../tabs/tabs";
import { useAgent, useStored, useTabInFront } from "./hooks";
import { Recent } from "./Recent";
import { SettingsDialog } from "./SettingsDialog";
import { Trouble } from "./Trouble";

export function Panel() {
  const settings = useStored(loadSettings) ?? USUAL;
  const t = useMemo(() => translator(settings.language), [settings.language]);
  useLayoutEffect(() => applyTheme(settings.theme), [settings.theme]);
  useEffect(() => {
    document.documentElement.lang = t.language;
  }, [t]);
  return (
    <Words.Provider value={t}>
      <Workspace settings={settings} />
    </Words.Provider>
  );
}

function Workspace({ settings }: { settings: Settings }) {
  const [t, [agent, turns], recent] = [useWords(), useAgent(), useStored(loadRecent) ?? []];
  const [field, scroller] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLElement>(null)];
  const [draft, setDraft] = useState("");
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const [dialog, setDialog] = useState<"settings" | "recent">();
  const last = turns.at(-1);
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }), [last]);
  // A card that has been answered takes the focus with it. The page's own focus is never taken.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) field.current?.focus();
  }, [last?.state]);

  function tell(command: string, ...given: unknown[]): Promise<boolean> {
    setProblem(undefined);
    return agent.ask(command, ...given).then(
      () => true,
      (error) => {
        setProblem(error);
        return false;
      },
    );
  }

  /** A goal that is given while Python starts waits for it. */
  async function send(command: "send" | "begin", text: string) {
    setDialog(undefined);
    setSending(true);
    if (command === "send") setDraft("");
    if (!(await tell(command, text.toWellFormed())) && command === "send") setDraft((typed) => typed || text);
    setSending(false);
  }

  const actions: TurnActions = {
    approve: (request) => tell("approve", request),
    giveValues: (request, values) => tell("give_values", request, values),
    pause: () => tell("pause"),
    carryOn: () => tell("carry_on"),
    stop: () => tell("stop"),
  };
  const goals = <Recent goals={recent} off={isWorking(last?.state)} onRun={(goal) => send("begin", goal)} />;

  return (
    <>
      <header>
        <h1 class="visually-hidden">jevelin</h1>
        <Facing />
        <Button look="icon" icon={History} label={t("recent")} onClick={() => setDialog("recent")} />
        <Button look="icon" icon={SettingsIcon} label={t("settings")} onClick={() => setDialog("settings")} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <main ref={scroller} tabIndex={0}>
        {turns.map((turn) => (
          <TurnView key={turn.number} turn={turn} actions={actions} />
        ))}
        {!last && (
          <div class="welcome">
            <Logo size={44} />
            <h2>{t("panel.title")}</h2>
            <p>{t(sending ? "panel.starting" : "panel.body")}</p>
            {recent.length > 0 && <h3>{t("recent")}</h3>}
            {recent.length > 0 && goals}
          </div>
        )}
      </main>
      <footer>
        {problem && <Trouble problem={problem} />}
        <Composer
          turn={last}
          text={draft}
          field={field}
          actions={actions}
          prompt={t("composer.next")}
          onText={setDraft}
          onSend={() => send("send", draft)}
        />
      </footer>
      {dialog === "settings" && <SettingsDialog settings={settings} onClose={() => setDialog(undefined)} />}
      {dialog === "recent" && (
        <Modal title={t("recent")} onClose={() => setDialog(undefined)}>
          {recent.length ? goals : <p class="hint">{t("history.empty")}</p>}
        </Modal>
      )}
    </>
  );
}

/** The tab that the next goal will run in. */
function Facing() {
  const [t, tab] = [useWords(), useTabInFront()];
  const Icon = !tab || isWebPage(tab.url) ? Globe : GlobeOff;
  return (
    <p class="facing" title={tab?.title}>
      <Icon size={15} aria-hidden="true" />
      <span>{tab && (isWebPage(tab.url) ? siteOf(tab.url ?? "") : t("panel.noPage"))}</span>
    </p>
  );
}
