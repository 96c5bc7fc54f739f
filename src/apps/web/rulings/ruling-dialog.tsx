/** The decisions that go on the audit trail. */
import { createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { RulingAnswer } from "../../../contract/answers.ts";
import type { Finding, Report } from "../../../contract/report.ts";
import { CLEARING_REASONS, type ClearingReason } from "../../../contract/vocabulary.ts";
import { type Client, ServiceError } from "../../client/client.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Failure, Prose, sentenceCase, Time } from "../ui/text.tsx";

export type RulingPrompt =
  { kind: "accept" | "unaccept" } | { kind: "clear" | "reopen" | "acknowledge"; finding: Finding };

/** Null for a review that was not stored, which has no trail. */
export const AskRuling = createContext<((ruling: RulingPrompt) => void) | null>(null);

const WORDS: Record<RulingPrompt["kind"], { action: string; effect: string }> = {
  accept: { action: "Accept the gaps", effect: "What the review did not finish will no longer shut the gate." },
  clear: {
    action: "Clear finding",
    effect: "It stays in the report, and counts for neither the decision nor the gate.",
  },
  unaccept: { action: "Take it back", effect: "What the review did not finish will shut the gate again." },
  reopen: { action: "Reopen finding", effect: "It will count for the decision and the gate again." },
  acknowledge: { action: "Acknowledge effort", effect: "This fix is an XL effort. The answer does not move the gate." },
};

export function RulingButton({ ruling }: { ruling: RulingPrompt }): JSX.Element | null {
  const ask = useContext(AskRuling);
  return (
    ask && (
      <button type="button" class="button small" aria-haspopup="dialog" onClick={() => ask(ruling)}>
        {WORDS[ruling.kind].action}
      </button>
    )
  );
}

interface Decision {
  by: string | null;
  at: string;
  key?: string;
  rationale?: string;
  reason?: ClearingReason;
}

/** Anyone with a key can type any name, so the key's own is shown beside it. */
export function Signed({
  verb,
  decision: { by, at, key, rationale, reason },
}: {
  verb: string;
  decision: Decision;
}): JSX.Element {
  return (
    <p class="signed tone-good">
      <strong>{by ? `${verb} by ${by}` : verb}</strong>
      {key && ` with the key ${key}`} on <Time at={at} />
      {reason && ` (${sentenceCase(reason).toLowerCase()})`}
      {rationale && `: ${rationale}`}
    </p>
  );
}

function send(client: Client, id: string, ruling: RulingPrompt, form: FormData): Promise<RulingAnswer> {
  const by = String(form.get("by")).trim() || undefined;
  const subject = "finding" in ruling ? ruling.finding.fingerprint : "incomplete";
  if (ruling.kind === "acknowledge")
    return client.acknowledge(id, subject, { answer: form.get("answer") === "defer" ? "defer" : "yes", by });
  const said = { rationale: String(form.get("rationale")), by };
  if (ruling.kind === "reopen" || ruling.kind === "unaccept") return client.reopen(id, subject, said);
  return client.clear(id, subject, { ...said, reason: CLEARING_REASONS.find((one) => one === form.get("reason")) });
}

/** Only a refusal shows that nothing was written. */
function titleOf(failure: unknown): string {
  const isRefused = failure instanceof ServiceError && failure.status >= 400 && failure.status < 500;
  return isRefused ? "It was not recorded" : "It may not have been recorded. Sending it again records it only once";
}

interface Props {
  ruling: RulingPrompt;
  id: string;
  client: Client;
  onReport(report: Report): void;
  /** What became of the commit's status, after a decision that can move the gate. */
  onStatus(status: RulingAnswer["commit_status"]): void;
  onClose(): void;
}

export function RulingDialog({ ruling, id, client, onReport, onStatus, onClose }: Props): JSX.Element {
  const [stage, setStage] = useState<"asking" | "sending" | "recorded">("asking");
  const [failure, setFailure] = useState<unknown>(null);
  const { action, effect } = WORDS[ruling.kind];

  async function submit(form: FormData): Promise<void> {
    let isRecorded = false;
    setStage("sending");
    try {
      const { commit_status: status } = await send(client, id, ruling, form);
      isRecorded = true;
      if (ruling.kind !== "acknowledge") onStatus(status);
      const report = await client.get(id);
      if (report) onReport(report);
      onClose();
    } catch (error) {
      setFailure(error);
    }
    setStage(isRecorded ? "recorded" : "asking");
  }

  return (
    <Dialog action={action} stage={stage === "recorded" ? "over" : stage} onSubmit={submit} onClose={onClose}>
      <div>
        <h2>{action}</h2>
        {"finding" in ruling && (
          <p>
            <Prose text={ruling.finding.title} />
          </p>
        )}
        <p class="hint">{effect} It goes on the audit trail.</p>
      </div>
      {ruling.kind === "acknowledge" ? (
        <label class="field">
          Answer
          <select name="answer">
            <option value="yes">Yes, it will be done</option>
            <option value="defer">Defer it</option>
          </select>
        </label>
      ) : (
        <label class="field">
          Rationale
          <textarea name="rationale" rows={3} required maxLength={2000} />
        </label>
      )}
      <label class="field">
        Your name (optional)
        <input type="text" name="by" maxLength={200} autocomplete="name" />
      </label>
      {ruling.kind === "clear" && (
        <label class="field">
          Kind (optional)
          <select name="reason">
            <option value="">Not stated</option>
            {CLEARING_REASONS.map((reason) => (
              <option key={reason} value={reason}>
                {sentenceCase(reason)}
              </option>
            ))}
          </select>
          <span class="hint">After three that are false or not worth it, their like stops leading.</span>
        </label>
      )}
      <Failure
        title={stage === "recorded" ? "It was recorded, but the report could not be read again" : titleOf(failure)}
        failure={failure}
      />
    </Dialog>
  );
}
