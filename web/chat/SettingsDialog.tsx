import { useState } from "preact/hooks";
import { Button, Modal } from "../ui/basics";
import { Appearance, Choice, ConnectionTest, Entry } from "../ui/fields";
import { useWords } from "../ui/language";
import type { ModelSettings, Problem, Settings } from "./protocol";
import { ask, tell } from "./server";

export function SettingsDialog({
  settings,
  version,
  onClose,
}: {
  settings: Settings;
  version: string;
  onClose(): void;
}) {
  const t = useWords();
  const { language, theme, keys, ...inForce } = settings;
  // Only what is changed here is saved, so that the rest goes on following the config file.
  const [changes, setChanges] = useState<Partial<ModelSettings>>({});
  const [key, setKey] = useState("");
  const [problem, setProblem] = useState<Problem>();
  const chosen = { ...inForce, ...changes };
  const bind = <Name extends keyof ModelSettings>(name: Name) => ({
    value: chosen[name],
    onChange: (value: string) => setChanges({ ...changes, [name]: value }),
  });
  const providers = {
    auto: t("provider.auto"),
    typesafe: "TypeSafe",
    openrouter: "OpenRouter",
    custom: t("provider.custom"),
  };
  const firstWithKey = !keys.typesafe && keys.openrouter ? "openrouter" : "typesafe";
  const owner = chosen.provider === "auto" ? firstWithKey : chosen.provider;
  const source = keys[owner];

  async function save(event: Event) {
    event.preventDefault();
    try {
      await ask({ type: "choose", settings: changes });
      if (key) await ask({ type: "key", name: owner, key });
      onClose();
    } catch (error) {
      setProblem(error as Problem);
    }
  }

  return (
    <Modal title={t("settings")} look="wide" onClose={onClose}>
      <form onSubmit={save}>
        <Appearance looks={{ language, theme }} onChange={(looks) => tell({ type: "choose", settings: looks })} />
        <fieldset class="group">
          <legend>{t("settings.models")}</legend>
          <p class="hint">{t("settings.deciderHint")}</p>
          <div class="pair">
            <Choice
              label={t("settings.decider")}
              options={{ auto: t("decider.auto"), embedded: t("decider.embedded"), jev: t("decider.jev") }}
              {...bind("decider")}
            />
            <Choice label={t("settings.provider")} options={providers} {...bind("provider")} />
            <Entry label={t("settings.model")} placeholder={t("settings.default")} {...bind("jev_model")} />
            <Entry label={t("settings.writer")} placeholder={t("settings.none")} {...bind("writer_model")} />
          </div>
          {owner === "custom" && (
            <Entry label={t("settings.url")} placeholder="http://localhost:11434" {...bind("jev_url")} />
          )}
          <Entry secret label={t("key", { provider: providers[owner] })} value={key} onChange={setKey} />
          <p class="hint">
            {t(source ? (source === "keyring" ? "key.saved" : "key.variable") : "key.none", { variable: source ?? "" })}
          </p>
          <div class="actions">
            {source === "keyring" && (
              <Button
                label={t("key.remove")}
                onClick={() => ask({ type: "key", name: owner, key: null }).catch(setProblem)}
              />
            )}
            <ConnectionTest
              key={JSON.stringify([chosen, key])}
              test={() => ask({ type: "test", settings: { ...changes, provider: owner }, key })}
            />
          </div>
        </fieldset>
        <fieldset class="group">
          <legend>{t("settings.browser")}</legend>
          <Entry label={t("settings.profile")} {...bind("profile")} />
          <p class="hint">{t("settings.profileHint")}</p>
        </fieldset>
        {problem && (
          <p role="alert" class="outcome fails">
            {t(t.known(`reason.${problem.code}`, "reason.other"))} <span lang="en">{problem.message}</span>
          </p>
        )}
        <div class="actions">
          <Button look="primary" submits label={t("save")} />
          <Button label={t("cancel")} onClick={onClose} />
          <span class="hint version">{t("settings.version", { version })}</span>
        </div>
      </form>
    </Modal>
  );
}
