import { useState } from "preact/hooks";
import { Button, Facts, Modal } from "../../ui/basics";
import { Appearance, Choice, ConnectionTest, Entry } from "../../ui/fields";
import { useWords } from "../../ui/language";
import type { Problem } from "../calls";
import { askConsent, checkEndpoint, originOf, testConnection } from "../jev";
import { type Settings, saveSettings, USUAL } from "../storage";
import { sayProblem, Trouble } from "./Trouble";

export function SettingsDialog({ settings, onClose }: { settings: Settings; onClose(): void }) {
  const [t, manifest] = [useWords(), chrome.runtime.getManifest()];
  const [form, setForm] = useState({ decider: settings.decider, url: settings.url, model: settings.model, key: "" });
  const [problem, setProblem] = useState<Problem>();
  const bind = <Name extends keyof typeof form>(name: Name) => ({
    value: form[name],
    onChange: (value: (typeof form)[Name]) => setForm((earlier) => ({ ...earlier, [name]: value })),
  });
  const url = form.url.trim() || USUAL.url;
  // A saved key belongs to the server that it was saved for, and is never sent to another.
  const saved = originOf(url) === originOf(settings.url) ? settings.key : "";
  const jev = { decider: form.decider, url, model: form.model.trim() || USUAL.model, key: form.key.trim() || saved };
  const usesJev = form.decider !== "embedded";

  async function checked(): Promise<Settings> {
    const chosen = { ...settings, ...jev };
    checkEndpoint(chosen);
    await askConsent();
    return chosen;
  }

  async function save(event: Event) {
    event.preventDefault();
    try {
      await saveSettings(usesJev ? await checked() : { decider: "embedded" });
      onClose();
    } catch (error) {
      setProblem(error as Problem);
    }
  }

  const permissions = [...(manifest.permissions ?? []), "hosts"];
  return (
    <Modal title={t("settings")} onClose={onClose}>
      <form onSubmit={save}>
        <Appearance looks={settings} onChange={saveSettings} />
        <fieldset class="group">
          <legend>{t("settings.models")}</legend>
          <p class="hint">{t("settings.deciderHint")}</p>
          <Choice
            label={t("settings.decider")}
            options={{ embedded: t("decider.embedded"), auto: t("decider.auto"), jev: t("decider.jev") }}
            {...bind("decider")}
          />
          {usesJev && (
            <>
              <Entry label={t("settings.url")} placeholder={USUAL.url} {...bind("url")} />
              <Entry label={t("settings.model")} placeholder={USUAL.model} {...bind("model")} />
              <Entry secret label={t("key", { provider: "Jev" })} {...bind("key")} />
              <p class="hint">
                {t(saved ? "key.saved" : "key.none")} {t("key.local")}
              </p>
            </>
          )}
          <div class="actions">
            {settings.key && <Button label={t("key.remove")} onClick={() => saveSettings({ key: "" })} />}
            {usesJev && (
              <ConnectionTest
                key={JSON.stringify(jev)}
                test={() => checked().then(testConnection)}
                explain={(error) => sayProblem(t, error as Problem)}
              />
            )}
          </div>
        </fieldset>
        <details class="detail">
          <summary>{t("permissions")}</summary>
          <Facts
            rows={permissions.map((name) => [
              name === "hosts" ? "http, https" : name,
              t(t.known(`permission.${name}`, "permissions")),
            ])}
          />
        </details>
        {problem && <Trouble problem={problem} />}
        <div class="actions">
          <Button look="primary" submits label={t("save")} />
          <Button label={t("cancel")} onClick={onClose} />
          <span class="hint version">{t("settings.version", { version: manifest.version })}</span>
        </div>
      </form>
    </Modal>
  );
}
