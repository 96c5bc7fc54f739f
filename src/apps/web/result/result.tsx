import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Finding, Report, Review } from "../../../contract/report.ts";
import type { Client, ReviewInput } from "../../client/client.ts";
import { Changes } from "../changes/changes.tsx";
import type { ScrollRequest } from "../changes/file-view.tsx";
import { type Filter, matches, NO_FILTER } from "../changes/filter-bar.tsx";
import { ImpactView } from "../impact/impact-view.tsx";
import { drawnSymbols } from "../impact/layout.ts";
import { AuditTrail } from "../rulings/audit-trail.tsx";
import { AskRuling, RulingDialog, type RulingPrompt } from "../rulings/ruling-dialog.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Details, Triage } from "./details.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { Gaps, Required, Verdict } from "./verdict.tsx";

const TABS = ["Findings", "Impact", "Details", "Triage", "Audit"] as const;

interface Props {
  review: Review;
  /** Null for a review that was opened by its link. */
  input: ReviewInput | null;
  client: Client;
  onReport(report: Report): void;
}

export function Result({ review, input, client, onReport }: Props): JSX.Element {
  const { report } = review;
  const isStored = report.stored !== "no";
  const [tab, setTab] = useState<(typeof TABS)[number]>("Findings");
  const [filter, setFilter] = useState<Filter>(NO_FILTER);
  const [jump, setJump] = useState<ScrollRequest | null>(null);
  const [ruling, setRuling] = useState<RulingPrompt | null>(null);
  const symbols = useMemo(() => drawnSymbols(report), [report]);

  function show(finding: Finding): void {
    if (!matches(finding, filter)) setFilter(NO_FILTER);
    setTab("Findings");
    setJump({ fingerprint: finding.fingerprint });
  }

  return (
    <AskRuling.Provider value={isStored ? setRuling : null}>
      <div class="wide stack">
        <Verdict report={report}>
          {isStored && <CopyButton icon="link" label="Copy link" text={`${location.origin}/reviews/${report.id}`} />}
          <ExportMenu report={report} input={input} client={client} />
        </Verdict>
        <div class="standing">
          <Required report={report} onShow={show} />
          <Gaps report={report} />
        </div>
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
      {ruling && (
        <RulingDialog
          ruling={ruling}
          id={report.id}
          client={client}
          onReport={onReport}
          onClose={() => setRuling(null)}
        />
      )}
    </AskRuling.Provider>
  );
}
