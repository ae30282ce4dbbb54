import { Archive, ArchiveRestore, Braces, Download, Ellipsis, Pencil, Trash2 } from "lucide-preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button, Modal } from "../ui/basics";
import { useWords } from "../ui/language";
import { plain } from "../ui/wording";
import { exportConversation } from "./exporting";
import type { Summary } from "./protocol";
import { tell } from "./server";
import { startConversation } from "./useConversation";

const MENU_HEIGHT = 190;

export function ConversationMenu({ summary, isShown }: { summary: Summary; isShown: boolean }) {
  const [t, id, menu, name] = [useWords(), useId(), useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const [asking, setAsking] = useState<"rename" | "delete">();
  const [place, setPlace] = useState<{ left: string; top: string }>();
  const { id: conversation, archived } = summary;
  const close = () => setAsking(undefined);
  const pick = (action: () => void) => () => {
    menu.current?.hidePopover();
    action();
  };

  function confirm(event: Event) {
    event.preventDefault();
    tell(
      asking === "rename"
        ? { type: "change", conversation, title: name.current?.value }
        : { type: "delete", conversation },
    );
    if (asking === "delete" && isShown) startConversation();
    close();
  }

  return (
    <>
      <button
        type="button"
        class="button icon"
        popovertarget={id}
        aria-label={t("history.options", { title: plain(summary.title) })}
        onClick={(event) => {
          const { right, bottom } = event.currentTarget.getBoundingClientRect();
          setPlace({ left: `${right}px`, top: `${Math.min(bottom, innerHeight - MENU_HEIGHT)}px` });
        }}
      >
        <Ellipsis size={16} aria-hidden="true" />
      </button>
      <div ref={menu} id={id} popover="auto" class="menu" style={place}>
        {place && (
          <>
            <Button look="quiet" icon={Pencil} label={t("history.rename")} onClick={pick(() => setAsking("rename"))} />
            <Button
              look="quiet"
              icon={archived ? ArchiveRestore : Archive}
              label={t(archived ? "history.restore" : "history.archive")}
              onClick={pick(() => tell({ type: "change", conversation, archived: !archived }))}
            />
            <Button
              look="quiet"
              icon={Download}
              label={t("history.export")}
              onClick={pick(() => exportConversation(t, summary, "txt"))}
            />
            <Button
              look="quiet"
              icon={Braces}
              label={t("history.exportData")}
              onClick={pick(() => exportConversation(t, summary, "json"))}
            />
            <Button look="quiet" icon={Trash2} label={t("history.delete")} onClick={pick(() => setAsking("delete"))} />
          </>
        )}
      </div>
      {asking && (
        <Modal title={t(asking === "rename" ? "history.rename" : "history.deleteTitle")} onClose={close}>
          <form onSubmit={confirm}>
            {asking === "rename" ? (
              <label class="field">
                <span>{t("history.name")}</span>
                <input
                  ref={name}
                  data-first
                  required
                  maxLength={200}
                  defaultValue={plain(summary.title)}
                  onFocus={(event) => event.currentTarget.select()}
                />
              </label>
            ) : (
              <p>
                <b>{plain(summary.title)}</b>
                <br />
                {t("history.deleteWhy")}
              </p>
            )}
            <div class="actions">
              <Button
                look={asking === "rename" ? "primary" : "danger"}
                submits
                label={t(asking === "rename" ? "save" : "history.delete")}
              />
              <Button label={t("cancel")} onClick={close} />
            </div>
          </form>
        </Modal>
      )}
    </>
  );
}
