// What a task asks of the person when it cannot go on alone.

import { Hand, KeyRound, type LucideIcon, PencilLine, ShieldCheck } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { Button, Facts, Plain } from "./basics";
import { useWords } from "./language";
import type { ApprovalRequest, PersonRequest, ValuesRequest } from "./model";
import { approvalTitle, siteOf, verbOf } from "./wording";

function Card(props: { title: string; icon: LucideIcon; look: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class={`card ${props.look}`} aria-labelledby={id}>
      <h3 id={id}>
        <props.icon size={18} aria-hidden="true" />
        {props.title}
      </h3>
      {props.children}
    </section>
  );
}

/** It never takes the focus: an Enter meant for the message box must not approve anything. */
export function ApprovalCard(props: { request: ApprovalRequest; onApprove(): void; onDecline(): void }) {
  const [t, { request }] = [useWords(), props];
  const values = Object.entries(request.values);
  return (
    <Card title={approvalTitle(t, request)} icon={ShieldCheck} look="approval">
      <p>
        {request.operation && verbOf(t, { ...request, description: "" })}{" "}
        <b>
          <Plain text={request.target} />
        </b>
        {request.row && <Plain text={` · ${request.row}`} />}
      </p>
      {values.length > 0 && (
        <>
          <h4>{t("approval.what")}</h4>
          <Facts
            rows={values.map(([name, value]) => [name.replace(/\s*:$/, ""), value === "yes" ? t("yes") : value])}
          />
        </>
      )}
      <h4>{t("approval.where")}</h4>
      <p class="address">
        <Plain text={request.sends_to} />
      </p>
      <div class="actions">
        <Button look="primary" label={t("approval.approve")} onClick={props.onApprove} />
        <Button label={t("approval.decline")} onClick={props.onDecline} />
      </div>
    </Card>
  );
}

export function ValuesCard(props: {
  request: ValuesRequest;
  onGive(values: Record<string, string>): void;
  onCancel(): void;
}) {
  const [t, form] = [useWords(), useRef<HTMLFormElement>(null)];
  useEffect(() => {
    const typing = (document.activeElement as HTMLTextAreaElement | null)?.value;
    if (!typing) form.current?.querySelector<HTMLElement>("input, select")?.focus();
  }, []);

  function give(event: SubmitEvent) {
    event.preventDefault();
    const given = new FormData(event.currentTarget as HTMLFormElement);
    props.onGive(
      Object.fromEntries(props.request.wanted.map(({ name }, at) => [name, String(given.get(`value${at}`))])),
    );
  }

  return (
    <Card title={t("values.title")} icon={PencilLine} look="values">
      <form ref={form} onSubmit={give}>
        {props.request.wanted.map(({ name, label, options }, at) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control
          <label key={name} class="field">
            <span>
              <Plain text={label} />
            </span>
            {options.length ? (
              <select name={`value${at}`} required>
                <option value="" />
                {options
                  .filter((option) => /[\p{L}\d]/u.test(option))
                  .map((option) => (
                    <option key={option}>{option}</option>
                  ))}
              </select>
            ) : (
              <input name={`value${at}`} required autocomplete="off" />
            )}
          </label>
        ))}
        <div class="actions">
          <Button look="primary" submits label={t("values.submit")} />
          <Button label={t("cancel")} onClick={props.onCancel} />
        </div>
      </form>
    </Card>
  );
}

interface PersonProps {
  /** None where the person took over unasked. */
  request: PersonRequest | null;
  driving: boolean;
  onTakeControl?(): void;
  onContinue(): void;
  onLeavePaused(): void;
}

export function PersonCard({ request, driving, ...on }: PersonProps) {
  const t = useWords();
  return (
    <Card
      title={request ? t(`person.${request.reason}`) : t("state.driving")}
      icon={driving ? Hand : KeyRound}
      look="person"
    >
      <p>{t(driving && on.onTakeControl ? "note.driving" : "person.why")}</p>
      {request && (
        <figure class="evidence">
          <blockquote>
            <Plain text={request.evidence.join(" · ")} />
          </blockquote>
          <figcaption>{t("person.seen", { site: siteOf(request.page) })}</figcaption>
        </figure>
      )}
      <div class="actions">
        <Button
          look="primary"
          label={t(driving ? "continue" : "takeControl")}
          onClick={driving ? on.onContinue : on.onTakeControl}
        />
        <Button label={t("leavePaused")} onClick={on.onLeavePaused} />
      </div>
    </Card>
  );
}
