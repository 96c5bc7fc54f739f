import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Finding, Report, Review } from "../../../contract/report.ts";
import type { Client, ReviewInput } from "../../client/client.ts";
import { Changes } from "../changes/changes.tsx";
import type { ScrollRequest } from "../changes/file-view.tsx";
import { type Filter, matches, NO_FILTER } from "../changes/filter-bar.tsx";
import { NewFindings } from "../changes/finding-card.tsx";
import { ImpactView } from "../impact/impact-view.tsx";
import { drawnSymbols } from "../impact/layout.ts";
import type { CredentialProps } from "../input/secret-field.tsx";
import { AuditTrail } from "../rulings/audit-trail.tsx";
import { PublishDialog } from "../rulings/publish-dialog.tsx";
import { AskRuling, RulingDialog, type RulingPrompt } from "../rulings/ruling-dialog.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { forThePage, Prose } from "../ui/text.tsx";
import { Details, Triage } from "./details.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { Gaps, Required, Since, Verdict } from "./verdict.tsx";

const NEVER_PUBLISHED = "No review of this pull request has set one yet.";

const TABS = ["Findings", "Impact", "Details", "Triage", "Audit"] as const;

interface Props extends CredentialProps {
  review: Review;
  /** Null for a review that was opened by its link. */
  input: ReviewInput | null;
  client: Client;
  onReport(report: Report): void;
}

export function Result({ review, input, client, onReport, ...access }: Props): JSX.Element {
  const { report } = review;
  const isStored = report.stored !== "no";
  const [tab, setTab] = useState<(typeof TABS)[number]>("Findings");
  const [filter, setFilter] = useState<Filter>(NO_FILTER);
  const [jump, setJump] = useState<ScrollRequest | null>(null);
  const [ruling, setRuling] = useState<RulingPrompt | null>(null);
  const [isPublishing, setPublishing] = useState(false);
  /** Why the last decision did not reach the commit's status. */
  const [untold, setUntold] = useState<string | null>(null);
  const pull = isStored && !report.pull_request?.other_diff ? report.pull_request : undefined;
  const publishButton = (label: string): JSX.Element => (
    <button type="button" class="button" aria-haspopup="dialog" onClick={() => setPublishing(true)}>
      {label}
    </button>
  );
  const symbols = useMemo(() => drawnSymbols(report), [report]);

  function show(finding: Finding): void {
    if (!matches(finding, filter)) setFilter(NO_FILTER);
    setTab("Findings");
    setJump({ fingerprint: finding.fingerprint });
  }

  return (
    <AskRuling.Provider value={isStored ? setRuling : null}>
      <NewFindings.Provider value={report.since?.new ?? []}>
        <div class="wide stack">
          {report.newer && (
            <p class="notice tone-warn">
              <strong>This change has a newer review.</strong> <a href={`/reviews/${report.newer}`}>Open it</a>
            </p>
          )}
          <Verdict report={report}>
            {isStored && <CopyButton icon="link" label="Copy link" text={`${location.origin}/reviews/${report.id}`} />}
            <ExportMenu report={report} input={input} client={client} />
            {pull && publishButton("Publish…")}
          </Verdict>
          {pull && untold && (
            <div class="notice with-aside tone-warn" role="alert">
              <p>
                <strong>The decision is recorded, but the commit status was not updated.</strong>{" "}
                <Prose text={forThePage(untold)} />
              </p>
              {publishButton("Publish to update it")}
            </div>
          )}
          <div class="standing">
            <Required report={report} onShow={show} />
            <Gaps report={report} />
          </div>
          <Since report={report} />
          <div class="report-tabs">
            <Tabs
              label="The report"
              names={TABS.filter((name) => isStored || name !== "Audit")}
              counts={{ Findings: report.findings.length, Impact: symbols.length }}
              current={tab}
              onChange={(name) => {
                setJump(null);
                setTab(name);
              }}
            >
              {tab === "Findings" && (
                <Changes
                  review={review}
                  filter={filter}
                  jump={jump}
                  onShow={show}
                  onFilter={(next) => {
                    setJump(null);
                    setFilter(next);
                  }}
                />
              )}
              {tab === "Impact" && <ImpactView report={report} symbols={symbols} />}
              {tab === "Details" && <Details report={report} />}
              {tab === "Triage" && <Triage report={report} onShow={show} />}
              {tab === "Audit" && <AuditTrail report={report} client={client} />}
            </Tabs>
          </div>
        </div>
      </NewFindings.Provider>
      {pull && isPublishing && (
        <PublishDialog
          {...access}
          id={report.id}
          pull={pull}
          client={client}
          onPublished={() => setUntold(null)}
          onClose={() => setPublishing(false)}
        />
      )}
      {ruling && (
        <RulingDialog
          ruling={ruling}
          id={report.id}
          client={client}
          onReport={onReport}
          onStatus={(status) => setUntold(status === null ? NEVER_PUBLISHED : "error" in status ? status.error : null)}
          onClose={() => setRuling(null)}
        />
      )}
    </AskRuling.Provider>
  );
}
