// Saving a confirmed task as a flow, and replaying a flow with other values.

import { Play, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Modal, Plain } from "../ui/basics";
import { Entry } from "../ui/fields";
import { useWords } from "../ui/language";
import type { Command, Problem, SavedFlow } from "./protocol";
import { ask } from "./server";

/** A dialog hides the toast, so it shows a refusal itself. */
function useAsking(then: () => void) {
  const t = useWords();
  const [problem, setProblem] = useState<Problem>();
  const send = (command: Command) => ask(command).then(then, setProblem);
  const refusal = problem && (
    <p role="alert" class="outcome fails">
      {t(t.known(`reason.${problem.code}`, "reason.other"))} <span lang="en">{problem.message}</span>
    </p>
  );
  return [send, refusal] as const;
}

export function SaveFlowDialog({ turn, onClose, onSaved }: { turn: number; onClose(): void; onSaved(): void }) {
  const t = useWords();
  const [name, setName] = useState("");
  const [send, refusal] = useAsking(onSaved);

  function save(event: Event) {
    event.preventDefault();
    send({ type: "keep", turn, name: name.trim().replace(/\s+/g, "-") });
  }

  return (
    <Modal title={t("flows.save")} onClose={onClose}>
      <form onSubmit={save}>
        <p class="hint">{t("flows.why")}</p>
        <label class="field">
          <span>{t("history.name")}</span>
          <input data-first required maxLength={64} value={name} onInput={(e) => setName(e.currentTarget.value)} />
        </label>
        {refusal}
        <div class="actions">
          <Button look="primary" submits label={t("save")} />
          <Button label={t("cancel")} onClick={onClose} />
        </div>
      </form>
    </Modal>
  );
}

export function FlowsDialog({ onClose }: { onClose(): void }) {
  const t = useWords();
  const [flows, setFlows] = useState<SavedFlow[]>();
  const load = () => void ask<SavedFlow[]>({ type: "flows" }).then(setFlows, onClose);
  useEffect(load, []);
  return (
    <Modal title={t("flows")} look="wide" onClose={onClose}>
      <p class="hint">{t(flows?.length === 0 ? "flows.none" : "flows.why")}</p>
      {flows?.map((flow) => (
        <Flow key={flow.name} flow={flow} open={flows.length === 1} onStarted={onClose} onDeleted={load} />
      ))}
    </Modal>
  );
}

function Flow(props: { flow: SavedFlow; open: boolean; onStarted(): void; onDeleted(): void }) {
  const [t, { name, goal, problem, secrets: wanted = [], parameters }] = [useWords(), props.flow];
  const [values, setValues] = useState(parameters ?? {});
  const [secrets, setSecrets] = useState<Record<string, string>>({});
  const [deleting, setDeleting] = useState(false);
  const [replay, refusal] = useAsking(props.onStarted);
  const [forget, kept] = useAsking(props.onDeleted);
  const spaced = (key: string) => key.replaceAll("_", " ");

  function start(event: Event) {
    event.preventDefault();
    replay({ type: "replay", name, values, secrets });
  }

  return (
    <details class="flow" name="flow" open={props.open}>
      <summary>
        <b>{name}</b> <Plain text={goal ?? problem ?? ""} />
      </summary>
      <form onSubmit={start}>
        <div class="pair">
          {Object.entries(values).map(([key, value]) => (
            <Entry key={key} label={spaced(key)} value={value} onChange={(v) => setValues({ ...values, [key]: v })} />
          ))}
          {wanted.map((key) => (
            <Entry
              key={key}
              secret
              label={spaced(key)}
              value={secrets[key] ?? ""}
              onChange={(text) => setSecrets({ ...secrets, [key]: text })}
            />
          ))}
        </div>
        {refusal || kept}
        <div class="actions">
          <Button
            look="primary"
            submits
            icon={Play}
            label={t("flows.replay")}
            off={!!problem || wanted.some((key) => !secrets[key])}
          />
          <Button
            look={deleting ? "danger" : "quiet"}
            icon={Trash2}
            label={t(deleting ? "flows.deleteSure" : "history.delete")}
            onClick={() => (deleting ? forget({ type: "forget", name }) : setDeleting(true))}
          />
        </div>
      </form>
    </details>
  );
}
