import type { JSX } from "preact";
import type { Finding, Report, TriageRow } from "../../../contract/report.ts";
import { Badge, type BadgeTone } from "../ui/badge.tsx";
import { Panel } from "../ui/panel.tsx";
import { Table } from "../ui/table.tsx";
import { Prose, placeOf, sentenceCase } from "../ui/text.tsx";

const TONES: Record<TriageRow["disposition"], BadgeTone> = {
  confirmed: "accent",
  revised: "warn",
  dropped: "plain",
  "already-raised": "info",
  "already-addressed": "good",
};

export function Triage({ report, onShow }: { report: Report; onShow(finding: Finding): void }): JSX.Element {
  const { triage, suppressions, findings } = report;
  const linkTo = (id: string | undefined): JSX.Element | undefined => {
    const finding = findings.find((one) => one.id === id);
    return (
      finding && (
        <button type="button" class="button small" onClick={() => onShow(finding)}>
          {id}
        </button>
      )
    );
  };
  return (
    <div class="stack">
      <Panel title="What became of each candidate" count={triage.length}>
        {triage.length === 0 ? (
          <p class="empty">There were no candidates.</p>
        ) : (
          <Table
            rows={triage}
            columns={{
              Claim: ({ claim, location }) => (
                <>
                  <Prose text={claim} />
                  <div class="place">{location}</div>
                </>
              ),
              Outcome: ({ disposition }) => <Badge tone={TONES[disposition]}>{sentenceCase(disposition)}</Badge>,
              Reason: ({ reason }) => <Prose text={reason} />,
              "Verified by": ({ verified_by }) => <Prose text={verified_by} />,
              Finding: ({ finding }) => linkTo(finding),
            }}
          />
        )}
      </Panel>
      {suppressions.length > 0 && (
        <Panel title="Suppression comments" count={suppressions.length}>
          <Table
            rows={suppressions}
            columns={{
              Place: (one) => <span class="place">{placeOf(one)}</span>,
              Rule: ({ rule }) => <code>{rule}</code>,
              Reason: ({ reason }) => reason,
              Outcome: ({ outcome, added }) => `${sentenceCase(outcome)}${added ? ", and added by this change" : ""}`,
            }}
          />
        </Panel>
      )}
    </div>
  );
}
