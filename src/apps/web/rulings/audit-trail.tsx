import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AuditEntry } from "../../../contract/audit.ts";
import type { Report } from "../../../contract/report.ts";
import { code } from "../../../shared/wording.ts";
import type { Client } from "../../client/client.ts";
import { Panel } from "../ui/panel.tsx";
import { Table } from "../ui/table.tsx";
import { Failure, Prose, Time, WebLink } from "../ui/text.tsx";

const VERBS = { clear: "Cleared", reopen: "Reopened", yes: "Acknowledged", defer: "Deferred" };

function actionOf(entry: AuditEntry): JSX.Element {
  if (entry.action === "publish") return <WebLink url={entry.url}>Published for {entry.head_sha.slice(0, 7)}</WebLink>;
  if (entry.action === "accept-gaps") return <Prose text={`Accepted the gaps: ${entry.gaps.join(" ")}`} />;
  if (entry.action === "reopen-gaps") return <Prose text="Took the acceptance of the gaps back" />;
  const { id, file, line, title } = entry.finding;
  const verb = VERBS[entry.action === "acknowledge" ? entry.answer : entry.action];
  return <Prose text={`${verb} ${id} at ${code(`${file}:${line}`)}: ${title}`} />;
}

export function AuditTrail({ report, client }: { report: Report; client: Client }): JSX.Element {
  const [entries, setEntries] = useState<AuditEntry[] | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  useEffect(
    () => void client.audit(report.id).then((audit) => setEntries(audit.entries), setFailure),
    [report, client],
  );
  if (failure) return <Failure title="The audit trail could not be read" failure={failure} />;
  return (
    <Panel title="Audit trail" count={entries?.length}>
      {entries?.length ? (
        <Table
          rows={entries.toReversed()}
          columns={{
            When: ({ at }) => <Time at={at} />,
            Who: ({ by, key, login }) =>
              [by, login ? "by comment" : key && `key ${key}`].filter(Boolean).join(", ") || "Not named",
            What: actionOf,
            Why: (entry) => "rationale" in entry && entry.rationale,
          }}
        />
      ) : (
        <p class="empty">{entries ? "Nothing has been cleared, acknowledged or published." : "Loading…"}</p>
      )}
    </Panel>
  );
}
