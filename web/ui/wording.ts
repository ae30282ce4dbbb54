// A turn's codes, put into the reader's language. The cards, the screen reader and an export all say the same.

import type { Translate } from "./language";
import type { ApprovalRequest, Conclusion, Step, Turn } from "./model";

/** Where the agent has cut out a secret. */
export const HIDDEN = /<secret:[^<>]+>(?:\s*<secret:[^<>]+>)*(?:\s*<[^<>]*…$)?|^\(secret\)$/g;
export const plain = (text: string) => text.replace(HIDDEN, "••••");
export const siteOf = (url: string) => (URL.canParse(url) ? new URL(url).host : url);

export function verbOf(t: Translate, { operation, description }: Pick<Step, "operation" | "description">): string {
  return t(t.known(description.startsWith("uncheck") ? "op.uncheck" : `op.${operation}`, "op.other"));
}

/** What a step typed, chose, pressed or opened. */
export function textOf(step: Step): string {
  const entered = /^(?:type|select|upload) (?:"(.*?)"|(<secret:.*?>)) in /s.exec(step.description);
  const other = /^(?:press (\S+)|open (.+)|scroll to "(.*)")/s.exec(step.description);
  return (entered ?? other)?.slice(1).find(Boolean) ?? "";
}

export function reasonOf(t: Translate, { reason }: Conclusion): string {
  return reason && t(t.known(`reason.${reason}`, "reason.other"));
}

export const approvalTitle = (t: Translate, request: ApprovalRequest) =>
  t(request.again ? "approval.again" : "approval.title");

export function mayHaveSent(turn: Turn): boolean {
  const sent = turn.steps.filter((step) => step.commits);
  return (
    sent.some((step) => step.outcome !== "not_executed") ||
    (turn.state === "interrupted" && sent.length < turn.approvals)
  );
}

/** Where a turn stands, in one sentence. */
export function statusOf(t: Translate, turn: Turn): string {
  const { request, conclusion, state } = turn;
  if (state === "running") return t(`activity.${turn.activity}`);
  if (state === "waiting" && request) {
    if (request.kind === "approval") return approvalTitle(t, request);
    return request.kind === "values" ? t("values.title") : t(`person.${request.reason}`);
  }
  if (state !== "finished" || !conclusion) return t(`state.${state}`);
  const said = conclusion.answer || reasonOf(t, conclusion) || conclusion.findings.at(-1)?.evidence;
  return plain(`${t(`verdict.${conclusion.verdict}`)}. ${said ?? ""}`);
}
