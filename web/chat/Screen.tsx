// The picture of the page, and the unseen field over it that takes the keyboard, a paste and a phone's own keys.

import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../ui/language";
import { chordOf, pointerHandlers } from "./input";
import type { Highlight, Input, View } from "./protocol";
import { tell, useNews } from "./server";

interface Props {
  view?: View;
  usable: boolean;
  driving: boolean;
  onKeys(has: boolean): void;
  onLeave(): void;
}

export function Screen({ view, usable, driving, onKeys, onLeave }: Props) {
  const [t, canvas, keys] = [useWords(), useRef<HTMLCanvasElement>(null), useRef<HTMLTextAreaElement>(null)];
  const [shape, setShape] = useState(0);
  const [highlight, setHighlight] = useState<Highlight & { number: number }>();
  const pictures = useRef({ asked: 0, drawn: 0 }).current;
  const gesture = useRef({}).current;

  useNews("picture", async ({ picture }) => {
    const number = ++pictures.asked;
    const bitmap = await createImageBitmap(picture);
    const [{ width, height }, element] = [bitmap, canvas.current];
    if (element && number > pictures.drawn) {
      pictures.drawn = number;
      if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
      element.getContext("2d", { alpha: false })?.drawImage(bitmap, 0, 0);
      setShape(width / height);
    }
    bitmap.close();
  });
  useNews("highlight", (news) =>
    setHighlight((old) => (news.highlight ? { ...news.highlight, number: (old?.number ?? 0) + 1 } : undefined)),
  );
  useEffect(() => {
    // After the layout, since at phone width this pane has only just been shown.
    if (driving) requestAnimationFrame(() => keys.current?.focus());
  }, [driving]);

  function give(input: Input) {
    if (!usable) return;
    tell({ type: "give", input });
    if (input.type !== "pointer" || input.action !== "move") setHighlight(undefined); // The page may move under it.
  }

  function onKeyDown(event: KeyboardEvent) {
    const chord = chordOf(event);
    if (!chord) return;
    event.preventDefault();
    give({ type: "key", chord });
    if (chord === "Escape") onLeave();
  }

  function onText(event: Event) {
    const field = event.currentTarget as HTMLTextAreaElement;
    if ((event as InputEvent).isComposing) return;
    if (field.value) give({ type: "text", text: field.value });
    field.value = "";
  }

  function onCopy(event: ClipboardEvent) {
    event.preventDefault();
    if (view?.selection) event.clipboardData?.setData("text/plain", view.selection);
    if (event.type === "cut" && view?.selection) give({ type: "key", chord: "Delete" });
  }

  const onPress = () => keys.current?.focus({ preventScroll: true });

  const [left, top, width, height] = highlight?.box.map((part) => `${part * 100}%`) ?? [];
  return (
    <div class="screen" style={{ "--shape": shape }} hidden={!shape || !(view?.url || view?.popup)}>
      <canvas ref={canvas} {...pointerHandlers(gesture, give, onPress)} />
      {highlight && (
        <div
          key={highlight.number}
          class={`highlight ${highlight.lasting ? "lasting" : ""}`}
          style={{ left, top, width, height }}
        />
      )}
      <textarea
        ref={keys}
        aria-label={t("view.page", { title: view?.title ?? "" })}
        aria-description={t("view.keys")}
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck={false}
        onKeyDown={onKeyDown}
        onInput={onText}
        onCompositionEnd={onText}
        onCopy={onCopy}
        onCut={onCopy}
        onFocus={() => onKeys(true)}
        onBlur={() => onKeys(false)}
      />
      <p class="visually-hidden" aria-live="polite">
        {view?.focus}
      </p>
    </div>
  );
}
