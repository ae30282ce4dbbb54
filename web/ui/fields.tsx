// The parts of a settings form.

import { useId, useState } from "preact/hooks";
import { Button } from "./basics";
import { LANGUAGES, type Language, useWords } from "./language";
import type { Theme } from "./theme";

export function Choice<T extends string>(props: {
  label: string;
  value: T;
  options: Record<T, string>;
  onChange(value: T): void;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as T)}>
        {Object.entries<string>(props.options).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Entry(props: {
  label: string;
  value: string;
  placeholder?: string;
  secret?: boolean;
  onChange(value: string): void;
}) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        type={(props.secret ? "password" : "text") as "text"}
        value={props.value}
        placeholder={props.placeholder}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export interface Looks {
  language: Language | "";
  theme: Theme;
}

export function Appearance({ looks, onChange }: { looks: Looks; onChange(change: Partial<Looks>): void }) {
  const t = useWords();
  const themes = { system: t("settings.system"), light: t("settings.light"), dark: t("settings.dark") };
  return (
    <fieldset class="group">
      <legend>{t("settings.appearance")}</legend>
      <div class="pair">
        <Choice<Looks["language"]>
          label={t("settings.language")}
          value={looks.language}
          options={{ "": t("settings.system"), ...LANGUAGES }}
          onChange={(language) => onChange({ language })}
        />
        <Choice
          label={t("settings.theme")}
          value={looks.theme}
          options={themes}
          onChange={(theme) => onChange({ theme })}
        />
      </div>
    </fieldset>
  );
}

/** `test` rejects with an error whose message says what went wrong, and `explain` puts that into the reader's language. */
export function ConnectionTest({ test, explain }: { test(): Promise<unknown>; explain?(error: Error): string }) {
  const t = useWords();
  const [outcome, setOutcome] = useState<{ is: "testing" | "works" | "fails"; error?: Error }>();

  function run() {
    setOutcome({ is: "testing" });
    test().then(
      () => setOutcome({ is: "works" }),
      (error: Error) => setOutcome({ is: "fails", error }),
    );
  }

  return (
    <>
      <Button label={t("key.test")} off={outcome?.is === "testing"} onClick={run} />
      <p role="status" class={`outcome ${outcome?.is ?? ""}`}>
        {outcome && t(`key.${outcome.is}`)} {outcome?.error && explain?.(outcome.error)}{" "}
        {outcome?.error && <span lang="en">{outcome.error.message}</span>}
      </p>
    </>
  );
}
