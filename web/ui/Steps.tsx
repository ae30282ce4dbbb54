import { Check, ChevronRight, CircleQuestionMark, Ellipsis, X } from "lucide-preact";
import { Facts, Plain } from "./basics";
import { useWords } from "./language";
import { isHeld, isWorking, type Step, type Turn } from "./model";
import { textOf, verbOf } from "./wording";

const MARKS = { executed: Check, not_executed: X, uncertain: CircleQuestionMark };

/** Open while the task goes on, and folded away once it has ended. */
export function Steps({ turn }: { turn: Turn }) {
  const [t, { steps, state, elapsed_ms: elapsedMs }] = [useWords(), turn];
  const live = !turn.conclusion && (isWorking(state) || isHeld(state));
  if (!steps.length) return null;
  return (
    <details class="steps" open={live}>
      <summary>
        <ChevronRight class="chevron" size={14} aria-hidden="true" />
        {t(steps.length === 1 ? "steps.one" : "steps.many", { count: steps.length })}
        {!live && elapsedMs > 0 && ` · ${t.duration(elapsedMs)}`}
      </summary>
      <ol>
        {steps.map((step) => (
          <StepLine key={step.number} step={step} underWay={live && step.outcome === "uncertain"} />
        ))}
      </ol>
    </details>
  );
}

function StepLine({ step, underWay }: { step: Step; underWay: boolean }) {
  const [t, Mark, text] = [useWords(), underWay ? Ellipsis : MARKS[step.outcome], textOf(step)];
  const remark =
    step.outcome === "executed" || underWay ? step.commits && t("step.approved") : t(`step.${step.outcome}`);
  const decider = t.known(`decider.${step.decider}`, "step.decider");
  const rows: [string, string][] = [
    [t("step.operation"), verbOf(t, step)],
    [t("step.target"), step.target || text],
    [t("step.confidence"), step.confidence.toLocaleString(t.language, { style: "percent" })],
    [t("step.decider"), decider === "step.decider" ? step.decider : t(decider)],
    [t("step.decide"), t.duration(step.decide_ms)],
    [t("step.act"), t.duration(step.act_ms)],
    [t("step.settle"), t.duration(step.settle_ms)],
    [t("step.page"), step.url],
    [t("verdict.detail"), step.problem],
  ];
  return (
    <li>
      <details>
        <summary>
          <Mark class={`mark ${step.outcome}`} size={14} aria-hidden="true" />
          <span>
            {verbOf(t, step)}{" "}
            <b>
              <Plain text={step.target} />
            </b>{" "}
            {text && (
              <span class="entered">
                <Plain text={text} />
              </span>
            )}{" "}
            {remark && <small>{remark}</small>}
            {step.decider === "person" && <small>{t("step.person")}</small>}
          </span>
        </summary>
        <Facts rows={rows.filter(([, value]) => value)} />
      </details>
    </li>
  );
}
