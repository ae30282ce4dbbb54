import { ArrowUp, Pause, Play, Square } from "lucide-preact";
import type { RefObject } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { Button } from "./basics";
import { useWords } from "./language";
import { isHeld, isWorking, type Turn, type TurnActions } from "./model";
import { plain, statusOf } from "./wording";

interface Props {
  /** The latest, if there is any. */
  turn?: Turn;
  text: string;
  field: RefObject<HTMLTextAreaElement | null>;
  actions: Pick<TurnActions, "pause" | "carryOn" | "stop">;
  /** What the empty box says before the first message. */
  prompt?: string;
  onText(text: string): void;
  onSend(): void;
}

/** The message box, under the controls of the task. */
export function Composer({ turn, text, field, actions, prompt, onText, onSend }: Props) {
  const [t, hint, state] = [useWords(), useId(), turn?.state];
  const canSend = text.trim() !== "" && !isWorking(state);
  const wanted = state === "waiting" && turn?.request?.kind === "values" ? turn.request.wanted : [];
  const asked = wanted.length === 1 && wanted[0];
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "";
    if (text) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [text]);

  function send(event: Event) {
    event.preventDefault();
    if (canSend) onSend();
  }

  return (
    <div class="composer">
      <p class="visually-hidden" role="status">
        {turn && statusOf(t, turn)}
      </p>
      {state && (
        <fieldset class="task-controls" aria-label={t("controls")}>
          <span class={`task-state ${state}`}>
            {t(`state.${isWorking(state) || isHeld(state) ? state : "finished"}`)}
          </span>
          <Button look="quiet" icon={Pause} label={t("pause")} off={state !== "running"} onClick={actions.pause} />
          <Button
            look="quiet"
            icon={Play}
            label={t("continue")}
            off={!isHeld(state) || (state === "waiting" && turn?.request?.kind !== "person")}
            onClick={actions.carryOn}
          />
          <Button
            look="quiet"
            icon={Square}
            label={t("stop")}
            off={!isWorking(state) && !isHeld(state)}
            onClick={actions.stop}
          />
        </fieldset>
      )}
      <form onSubmit={send}>
        <textarea
          ref={field}
          rows={1}
          value={text}
          aria-label={t("message")}
          aria-describedby={hint}
          enterkeyhint="send"
          placeholder={
            asked
              ? t("composer.value", { label: plain(asked.label) })
              : turn
                ? t("composer.next")
                : (prompt ?? t("composer.first"))
          }
          onInput={(event) => onText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && send(event)}
        />
        <Button look="icon" submits icon={ArrowUp} label={t("send")} off={!canSend} />
      </form>
      <p id={hint} class="hint">
        {t("composer.hint")}
      </p>
    </div>
  );
}
