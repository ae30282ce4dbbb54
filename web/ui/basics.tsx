// The small parts that the other components are made of.

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "./language";
import { HIDDEN } from "./wording";

/** Text from a person or a page, with dots where a secret was. */
export function Plain({ text }: { text: string }) {
  const t = useWords();
  const dots = () => (
    <span class="hidden-text" role="img" aria-label={t("hidden")}>
      ••••
    </span>
  );
  return <>{text.split(HIDDEN).flatMap((part, at) => (at ? [dots(), part] : [part]))}</>;
}

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  look?: "primary" | "danger" | "quiet" | "icon";
  submits?: boolean;
  /** It keeps the keyboard's focus, which a disabled button would drop. */
  off?: boolean;
  onClick?: () => void;
}

export function Button({ label, icon: Icon, look, submits, off, onClick }: ButtonProps) {
  return (
    <button
      type={submits ? "submit" : "button"}
      class={`button ${look ?? ""}`}
      aria-disabled={off || undefined}
      aria-label={look === "icon" ? label : undefined}
      title={look === "icon" ? label : undefined}
      onClick={(event) => (off ? event.preventDefault() : onClick?.())}
    >
      {Icon && <Icon size={look === "icon" ? 18 : 15} aria-hidden="true" />}
      {look !== "icon" && <span>{label}</span>}
    </button>
  );
}

export function Facts({ rows }: { rows: [name: string, value: string][] }) {
  return (
    <dl class="facts">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>
            <Plain text={name} />
          </dt>
          <dd>
            <Plain text={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Modal(props: { title: string; look?: string; onClose(): void; children: ComponentChildren }) {
  const [t, id, dialog] = [useWords(), useId(), useRef<HTMLDialogElement>(null)];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => element?.close(); // Which gives the focus back.
  }, []);
  return (
    <dialog ref={dialog} class={`modal ${props.look ?? ""}`} aria-labelledby={id} onCancel={props.onClose}>
      <div class="modal-title">
        <h2 id={id}>{props.title}</h2>
        <Button look="icon" icon={X} label={t("close")} onClick={props.onClose} />
      </div>
      {props.children}
    </dialog>
  );
}

export function Logo({ size = 28 }: { size?: number }) {
  return (
    <svg class="logo" width={size} height={size} viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx="9" fill="#0b6e64" />
      <path
        d="M7 17.5l5 5L23 11"
        fill="none"
        stroke="#fff"
        stroke-width="2.8"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
      <path d="M26.5 7.5l-2 8-6-6z" fill="#fff" />
    </svg>
  );
}
