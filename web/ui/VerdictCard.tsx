import { CircleCheck, CircleQuestionMark, CircleX, ExternalLink } from "lucide-preact";
import { Button, Plain } from "./basics";
import { useWords } from "./language";
import type { Conclusion } from "./model";
import { reasonOf, siteOf } from "./wording";

const ICONS = { confirmed: CircleCheck, not_met: CircleX, unknown: CircleQuestionMark };

export function VerdictCard(props: {
  conclusion: Conclusion;
  checks: number;
  mayHaveSent: boolean;
  onOpen?(url: string): void;
}) {
  const [t, { conclusion, checks, onOpen }] = [useWords(), props];
  const { verdict, answer, findings, remaining, source, complaint, stood_on } = conclusion;
  const [Icon, reason] = [ICONS[verdict], reasonOf(t, conclusion)];
  const detail = [conclusion.detail, ...conclusion.notices].join(" ").trim();
  return (
    <div class={`card verdict ${verdict}`}>
      <h3>
        <Icon size={18} aria-hidden="true" />
        {t(`verdict.${verdict}`)}
        {checks > 0 && (
          <small key={checks}>
            {t("verdict.rechecked")}
            {checks > 1 && ` ×${checks}`}
          </small>
        )}
      </h3>
      {answer && (
        <p class="answer">
          <Plain text={answer} />
        </p>
      )}
      {reason && <p>{reason}</p>}
      {findings.map((finding) => (
        <figure class="evidence" key={finding.task}>
          <blockquote>
            <Plain text={finding.evidence} />
          </blockquote>
          <figcaption>
            <Plain
              text={
                findings.length + remaining.length > 1
                  ? `${finding.task} · ${siteOf(finding.url)}`
                  : siteOf(finding.url)
              }
            />
          </figcaption>
        </figure>
      ))}
      {(complaint || stood_on) && (
        <figure class="evidence">
          <blockquote>
            <Plain text={complaint || stood_on} />
          </blockquote>
          <figcaption>{t(complaint ? "verdict.complaint" : "verdict.stoodOn")}</figcaption>
        </figure>
      )}
      {props.mayHaveSent && verdict !== "confirmed" && !complaint && conclusion.reason !== "unverified" && (
        <b>{t("note.maybeSent")}</b>
      )}
      {findings.length > 0 && remaining.length > 0 && (
        <p>
          <b>{t("verdict.remaining")}:</b> <Plain text={remaining.join("; ")} />
        </p>
      )}
      {conclusion.downloads.map((path) => (
        <p key={path}>
          {t("verdict.download")} <span class="address">{path}</span>
        </p>
      ))}
      {source && onOpen && (
        <div class="actions">
          <Button icon={ExternalLink} label={t("verdict.source")} onClick={() => onOpen(source)} />
        </div>
      )}
      {detail && (
        <details class="detail">
          <summary>{t("verdict.detail")}</summary>
          <p lang="en">
            <Plain text={detail} />
          </p>
        </details>
      )}
    </div>
  );
}
