import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Logo } from "../ui/basics";
import { Composer } from "../ui/Composer";
import { useWords } from "../ui/language";
import type { Turn, TurnActions } from "../ui/model";
import { TurnView } from "../ui/TurnView";
import { ask, report, tell } from "./server";

// In English in every language, since that is what the built-in model reads.
const EXAMPLES = [
  "On en.wikipedia.org, search for Ada Lovelace",
  "What is the height of the Eiffel Tower?",
  "Go to gutenberg.org and search for Frankenstein",
];
const NEAR_THE_END = 120;

export function ChatPane({ id, turns, onOpenPage }: { id: string; turns: Turn[]; onOpenPage(): void }) {
  const [t, last] = [useWords(), turns.at(-1)];
  const [field, scroller, follows] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLDivElement>(null), useRef(true)];
  const [draft, setDraft] = useState(() => sessionStorage.getItem(id) ?? "");

  function write(text: string) {
    setDraft(text);
    if (text) sessionStorage.setItem(id, text);
    else sessionStorage.removeItem(id);
  }

  function send() {
    write("");
    follows.current = true;
    ask({ type: "send", text: draft }).catch((problem) => {
      write(draft);
      report(problem);
    });
  }

  useLayoutEffect(() => {
    if (follows.current || last?.request) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [last]);
  // A card that has been answered takes the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body && matchMedia("(pointer: fine)").matches) field.current?.focus();
  }, [last?.state]);

  const actions: TurnActions = {
    approve: (request) => tell({ type: "approve", request }),
    giveValues: (request, values) => tell({ type: "values", request, values }),
    pause: () => tell({ type: "steer", move: "pause" }),
    carryOn: () => tell({ type: "steer", move: "continue" }),
    stop: () => tell({ type: "steer", move: "stop" }),
    takeControl: () => tell({ type: "steer", move: "drive" }),
    checkAgain: () => tell({ type: "steer", move: "check" }),
    open(address) {
      tell({ type: "go", where: "open", address });
      onOpenPage();
    },
  };

  return (
    <section class="chat" aria-label={t("pane.chat")}>
      <div
        class="turns"
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          follows.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END;
        }}
      >
        {turns.map((turn) => (
          <TurnView key={turn.number} turn={turn} actions={actions} />
        ))}
        {!last && (
          <Welcome
            onPick={(example) => {
              write(example);
              field.current?.focus();
            }}
          />
        )}
      </div>
      <Composer turn={last} text={draft} field={field} actions={actions} onText={write} onSend={send} />
    </section>
  );
}

function Welcome({ onPick }: { onPick(example: string): void }) {
  const t = useWords();
  return (
    <div class="welcome">
      <Logo size={44} />
      <h2>{t("welcome.title")}</h2>
      <p>{t("welcome.body")}</p>
      <ul aria-label={t("welcome.examples")}>
        {EXAMPLES.map((example) => (
          <li key={example}>
            <button type="button" class="button" lang="en" onClick={() => onPick(example)}>
              {example}
            </button>
          </li>
        ))}
      </ul>
      <p class="hint">{t("welcome.english")}</p>
    </div>
  );
}
