import { MessageCircleQuestionMark, PencilLine, Search } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Logo } from "../ui/basics";
import { Composer } from "../ui/Composer";
import { useWords } from "../ui/language";
import type { Turn, TurnActions } from "../ui/model";
import { TurnView } from "../ui/TurnView";
import { ask, report, tell } from "./server";

// In English in every language, since that is what the built-in model reads.
const EXAMPLES = [
  [Search, "Go to shop.example and search for wool socks"],
  [MessageCircleQuestionMark, "How much is delivery?"],
  [PencilLine, "Send them a message that my parcel is late"],
] as const;
const NEAR_THE_END = 120;

interface Props {
  id: string;
  turns: Turn[];
  onOpenPage(): void;
  onSaveFlow(turn: number): void;
}

export function ChatPane({ id, turns, onOpenPage, onSaveFlow }: Props) {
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
  useEffect(() => {
    const box = scroller.current;
    const observer = new ResizeObserver(() => follows.current && box?.scrollTo({ top: box.scrollHeight }));
    if (box) observer.observe(box);
    return () => observer.disconnect();
  }, []);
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
    saveFlow: onSaveFlow,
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
          <KeptTurn key={turn.number} turn={turn} actions={actions} />
        ))}
        {!last && <Welcome />}
      </div>
      <Composer turn={last} text={draft} field={field} actions={actions} onText={write} onSend={send} />
    </section>
  );
}

/** Drawn again only when it changes, so that typing stays quick in a long conversation. */
function KeptTurn({ turn, actions }: { turn: Turn; actions: TurnActions }) {
  return useMemo(() => <TurnView turn={turn} actions={actions} />, [turn]);
}

function Welcome() {
  const t = useWords();
  return (
    <div class="welcome">
      <Logo size={44} />
      <h2>{t("welcome.title")}</h2>
      <p>{t("welcome.body")}</p>
      <div class="examples">
        <h3>{t("welcome.examples")}</h3>
        <ul lang="en">
          {EXAMPLES.map(([Icon, example]) => (
            <li key={example}>
              <Icon size={15} aria-hidden="true" />
              {example}
            </li>
          ))}
        </ul>
      </div>
      <p class="hint">{t("welcome.english")}</p>
    </div>
  );
}
