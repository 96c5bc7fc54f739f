/** The decisions that go on the audit trail. */
import { createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RulingAnswer } from "../../../contract/answers.ts";
import type { Finding, Report } from "../../../contract/report.ts";
import { type Client, ServiceError } from "../../client/client.ts";
import { Failure, Prose, Time } from "../ui/text.tsx";

export type RulingPrompt = { kind: "accept" } | { kind: "clear" | "acknowledge"; finding: Finding };

/** Null for a review that was not stored, which has no trail. */
export const AskRuling = createContext<((ruling: RulingPrompt) => void) | null>(null);

const WORDS: Record<RulingPrompt["kind"], { action: string; effect: string }> = {
  accept: { action: "Accept the gaps", effect: "What the review did not finish will no longer shut the gate." },
  clear: {
    action: "Clear finding",
    effect: "It stays in the report, and counts for neither the decision nor the gate.",
  },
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

export function Signed({
  verb,
  by,
  at,
  rationale,
}: {
  verb: string;
  by: string | null;
  at: string;
  rationale?: string;
}): JSX.Element {
  return (
    <p class="signed tone-good">
      <strong>{by ? `${verb} by ${by}` : verb}</strong> on <Time at={at} />
      {rationale && `: ${rationale}`}
    </p>
  );
}

function send(client: Client, id: string, ruling: RulingPrompt, form: FormData): Promise<RulingAnswer> {
  const by = String(form.get("by")).trim() || undefined;
  const subject = ruling.kind === "accept" ? "incomplete" : ruling.finding.fingerprint;
  return ruling.kind === "acknowledge"
    ? client.acknowledge(id, subject, { answer: form.get("answer") === "defer" ? "defer" : "yes", by })
    : client.clear(id, subject, { rationale: String(form.get("rationale")), by });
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
  onClose(): void;
}

export function RulingDialog({ ruling, id, client, onReport, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [stage, setStage] = useState<"asking" | "sending" | "recorded">("asking");
  const [failure, setFailure] = useState<unknown>(null);
  const { action, effect } = WORDS[ruling.kind];
  useLayoutEffect(() => {
    const around = document.activeElement?.closest("article") ?? document.querySelector("h1");
    dialog.current?.showModal();
    // The button that opened it is gone once the decision is taken.
    return () => {
      if (!document.activeElement?.closest("button:not(dialog *)")) around?.focus({ preventScroll: true });
    };
  }, []);

  async function submit(form: FormData): Promise<void> {
    let isRecorded = false;
    setStage("sending");
    try {
      const { commit_status: status } = await send(client, id, ruling, form);
      isRecorded = true;
      const report = await client.get(id);
      if (report) onReport(report);
      if (status && "error" in status) setFailure(status.error);
      else dialog.current?.close();
    } catch (error) {
      setFailure(error);
    }
    setStage(isRecorded ? "recorded" : "asking");
  }

  return (
    <dialog ref={dialog} aria-label={action} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (stage === "asking") void submit(new FormData(event.currentTarget));
        }}
      >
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
        <Failure
          title={stage === "recorded" ? "It was recorded, but then a step failed" : titleOf(failure)}
          failure={failure}
        />
        <div class="aside">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            {stage === "recorded" ? "Close" : "Cancel"}
          </button>
          <button type="submit" class="button primary" aria-disabled={stage !== "asking"}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
