// A conversation as a file: plain text in the reader's language, so that a page's words stay words; or its data.

import type { Translate } from "../ui/language";
import type { Turn } from "../ui/model";
import { plain, statusOf, textOf, verbOf } from "../ui/wording";
import type { Summary } from "./protocol";
import { ask, report } from "./server";

const FORMAT_VERSION = 1;

function transcript(t: Translate, turn: Turn): string {
  return [
    `${t("you")}: ${turn.text}`,
    ...Object.entries(turn.given).map(([label, value]) => `${t("you")}: ${label}: ${value}`),
    ...turn.steps.map((step) => {
      const outcome = step.outcome === "executed" ? "" : `(${t(`step.${step.outcome}`)})`;
      return `  ${[`${step.number}.`, verbOf(t, step), step.target, textOf(step), outcome].filter(Boolean).join(" ")}`;
    }),
    `jevelin: ${statusOf(t, turn)}`,
    ...(turn.conclusion?.findings ?? []).map((finding) => `  “${finding.evidence}” ${finding.url}`),
  ].join("\n");
}

export function exportConversation(t: Translate, { id, title, updated_at }: Summary, format: "txt" | "json"): void {
  ask<Turn[]>({ type: "export", conversation: id }).then((turns) => {
    const updated = new Date(updated_at * 1000);
    const content =
      format === "json"
        ? JSON.stringify({ version: FORMAT_VERSION, title, updated, turns }, null, 2)
        : plain(
            [`${title}\n${updated.toLocaleString(t.language)}`, ...turns.map((turn) => transcript(t, turn))].join(
              "\n\n",
            ),
          );
    const name =
      title
        .match(/[\p{L}\d]+/gu)
        ?.slice(0, 8)
        .join("-") ?? "jevelin";
    const href = URL.createObjectURL(new Blob([content, "\n"]));
    Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
    URL.revokeObjectURL(href);
  }, report);
}
