import { ArrowLeft, ArrowRight, Globe, Hand, RotateCw, Square, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Modal } from "../ui/basics";
import { useWords } from "../ui/language";
import { isWorking, type TurnState } from "../ui/model";
import { siteOf } from "../ui/wording";
import type { Summary, View } from "./protocol";
import { Screen } from "./Screen";
import { tell } from "./server";

const SMALLEST = 100;
const LARGEST = 4000;

export function BrowserPane({
  summary,
  view,
  state,
  online,
}: {
  summary: Summary;
  view?: View;
  state?: TurnState;
  online: boolean;
}) {
  const [t, working, driving, url] = [useWords(), isWorking(state), state === "driving", view?.url ?? ""];
  const [stage, bar] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const [typed, setTyped] = useState<string>();
  const [hasKeys, setHasKeys] = useState(false);
  const go = (where: "back" | "forward" | "reload" | "close") => () => tell({ type: "go", where });
  const open = (address: string) => tell({ type: "go", where: "open", address });

  useEffect(() => {
    // Of two windows, the one in use says what size the page is.
    function fit() {
      const [width = 0, height = 0] = [stage.current?.clientWidth, stage.current?.clientHeight];
      if (online && Math.min(width, height) >= SMALLEST)
        tell({
          type: "fit",
          width: Math.min(width, LARGEST),
          height: Math.min(height, LARGEST),
          density: devicePixelRatio,
        });
    }
    const observer = new ResizeObserver(fit);
    if (stage.current) observer.observe(stage.current);
    addEventListener("focus", fit);
    return () => {
      observer.disconnect();
      removeEventListener("focus", fit);
    };
  }, [online]);

  function submit(event: Event) {
    event.preventDefault();
    open(typed ?? url);
    setTyped(undefined);
  }

  return (
    <section
      class={`browser ${working ? "working-here" : ""} ${driving ? "driving" : ""}`}
      aria-label={t("pane.browser")}
    >
      <form class={`toolbar ${view?.loading ? "loading" : ""}`} onSubmit={submit}>
        <Button
          look="icon"
          icon={ArrowLeft}
          label={t("view.back")}
          off={working || !view?.can_go_back}
          onClick={go("back")}
        />
        <Button
          look="icon"
          icon={ArrowRight}
          label={t("view.forward")}
          off={working || !view?.can_go_forward}
          onClick={go("forward")}
        />
        <Button look="icon" icon={RotateCw} label={t("view.reload")} off={working || !url} onClick={go("reload")} />
        <input
          ref={bar}
          value={typed ?? url}
          aria-label={t("view.address")}
          placeholder={t("view.address")}
          readOnly={working}
          inputMode="url"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onFocus={(event) => event.currentTarget.select()}
          onBlur={() => setTyped(undefined)}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {view?.popup && (
          <Button look="icon" icon={X} label={t("view.closePopup")} off={working} onClick={go("close")} />
        )}
      </form>
      <div class="stage" ref={stage}>
        <Screen
          view={view}
          usable={!working}
          driving={driving}
          onKeys={setHasKeys}
          onLeave={() => bar.current?.focus()}
        />
        {!url && !view?.popup && (
          <div class="vacant">
            <Globe size={36} strokeWidth={1.4} aria-hidden="true" />
            <h2>{working ? t("activity.working") : t("view.emptyTitle")}</h2>
            {!working && <p>{t("view.emptyBody")}</p>}
            {!working && summary.url && (
              <Button label={t("view.reopen", { site: siteOf(summary.url) })} onClick={() => open(summary.url)} />
            )}
          </div>
        )}
      </div>
      <div class="footing">
        <p>{url && t(working ? "view.working" : driving ? "view.driving" : hasKeys ? "view.keys" : "view.idle")}</p>
        {working && (
          <Button icon={Hand} label={t("takeControl")} onClick={() => tell({ type: "steer", move: "drive" })} />
        )}
        {working && (
          <Button look="icon" icon={Square} label={t("stop")} onClick={() => tell({ type: "steer", move: "stop" })} />
        )}
        {driving && (
          <Button look="primary" label={t("continue")} onClick={() => tell({ type: "steer", move: "continue" })} />
        )}
      </div>
      {view?.dialog && <PageDialog {...view.dialog} site={siteOf(url)} />}
    </section>
  );
}

/** The page's own alert, confirm or prompt, which its picture does not show. */
function PageDialog({ kind, message, site }: { kind: string; message: string; site: string }) {
  const [t, reply] = [useWords(), useRef<HTMLInputElement>(null)];
  const answer = (accept: boolean) => tell({ type: "dialog", accept, reply: reply.current?.value ?? "" });
  return (
    <Modal title={t("view.says", { site })} onClose={() => answer(false)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          answer(true);
        }}
      >
        {kind === "prompt" ? (
          <label class="field">
            <span>{message}</span>
            <input ref={reply} data-first autocomplete="off" />
          </label>
        ) : (
          <p>{kind === "beforeunload" ? t("view.leave") : message}</p>
        )}
        <div class="actions">
          <Button look="primary" submits label={t("ok")} />
          {kind !== "alert" && <Button label={t("cancel")} onClick={() => answer(false)} />}
        </div>
      </form>
    </Modal>
  );
}
