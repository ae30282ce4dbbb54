import { CirclePause, CircleStop, LoaderCircle, RefreshCw, Repeat, Unplug } from "lucide-preact";
import { Button, Facts, Plain } from "./basics";
import { ApprovalCard, PersonCard, ValuesCard } from "./cards";
import { useWords } from "./language";
import { isWorking, type Turn, type TurnActions } from "./model";
import { Steps } from "./Steps";
import { VerdictCard } from "./VerdictCard";
import { mayHaveSent, statusOf } from "./wording";

const NOTES = { paused: CirclePause, stopped: CircleStop, interrupted: Unplug };

/** A message, and all that came of it. */
export function TurnView({ turn, actions }: { turn: Turn; actions: TurnActions }) {
  const [t, { state, conclusion }] = [useWords(), turn];
  const given = Object.entries(turn.given);
  return (
    <article class="turn">
      <h2 class="said">
        <span class="visually-hidden">{t("you")}: </span>
        <Plain text={turn.text} />
      </h2>
      {given.length > 0 && (
        <div class="said">
          <Facts rows={given} />
        </div>
      )}
      <Steps turn={turn} />
      {conclusion && (
        <VerdictCard
          conclusion={conclusion}
          checks={turn.checks}
          mayHaveSent={mayHaveSent(turn)}
          onOpen={actions.open}
        />
      )}
      <Standing key={turn.requests} turn={turn} actions={actions} />
      {turn.can_check && (
        <div class="actions">
          <Button
            look="quiet"
            icon={RefreshCw}
            label={t("checkAgain")}
            off={isWorking(state)}
            onClick={actions.checkAgain}
          />
          {actions.saveFlow && conclusion?.verdict === "confirmed" && turn.steps.length > 0 && (
            <Button
              look="quiet"
              icon={Repeat}
              label={t("flows.save")}
              onClick={() => actions.saveFlow?.(turn.number)}
            />
          )}
        </div>
      )}
    </article>
  );
}

function Standing({ turn, actions }: { turn: Turn; actions: TurnActions }) {
  const [t, { state, request, requests }] = [useWords(), turn];
  if (state === "running" || state === "pausing")
    return (
      <p class="working">
        <LoaderCircle size={16} aria-hidden="true" />
        {statusOf(t, turn)}
      </p>
    );
  if (request?.kind === "approval")
    return <ApprovalCard request={request} onApprove={() => actions.approve(requests)} onDecline={actions.pause} />;
  if (request?.kind === "values")
    return (
      <ValuesCard
        request={request}
        onGive={(values) => actions.giveValues(requests, values)}
        onCancel={actions.pause}
      />
    );
  if (state === "waiting" || state === "driving")
    return (
      <PersonCard
        request={request}
        driving={state === "driving"}
        onTakeControl={actions.takeControl}
        onContinue={actions.carryOn}
        onLeavePaused={actions.pause}
      />
    );
  if (state === "finished") return null;
  const Icon = NOTES[state];
  return (
    <div class="card note">
      <h3>
        <Icon size={18} aria-hidden="true" />
        {t(`state.${state}`)}
      </h3>
      <p>
        {t(`note.${state}`)} {state !== "paused" && mayHaveSent(turn) && <b>{t("note.maybeSent")}</b>}
      </p>
    </div>
  );
}
