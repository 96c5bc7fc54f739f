/** What must be fixed, and what was not looked at. */

import type { JSX } from "preact";
import { gapsIn } from "../../../contract/gaps.ts";
import type { Finding, Report } from "../../../contract/report.ts";
import { isRequired } from "../../../engine/synthesis/decide.ts";
import { isSizeOnly } from "../../../render/headline.ts";
import { RulingButton, Signed } from "../rulings/ruling-dialog.tsx";
import { Badge, Grade } from "../ui/badge.tsx";
import { Capped } from "../ui/capped.tsx";
import { Panel } from "../ui/panel.tsx";
import { Prose, placeOf } from "../ui/text.tsx";

export function Required({ report, onShow }: { report: Report; onShow(finding: Finding): void }): JSX.Element {
  const required = report.findings.filter(isRequired);
  const isPartial = isSizeOnly(report) || !report.overall.complete;
  return (
    <Panel title="Before merging" count={required.length}>
      {required.length === 0 && (
        <p class="empty">{isPartial ? "Nothing in the part that was reviewed." : "Nothing has to be fixed first."}</p>
      )}
      <Capped items={required} first={5}>
        {(shown) => (
          <ul class="rows links">
            {shown.map((finding) => (
              <li key={finding.fingerprint}>
                <button type="button" class="finding-row" onClick={() => onShow(finding)}>
                  <Grade finding={finding} />
                  <span>
                    <Prose text={finding.title} />
                  </span>
                  <span class="place">{placeOf(finding)}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </Panel>
  );
}

export function Gaps({ report }: { report: Report }): JSX.Element {
  const { overall, gaps_accepted: accepted } = report;
  const gaps = gapsIn(report).toSorted((a, b) => Number(b.unfinished) - Number(a.unfinished));
  return (
    <Panel
      title="Not looked at"
      count={gaps.length}
      aside={!overall.complete && !accepted && <RulingButton ruling={{ kind: "accept" }} />}
    >
      {accepted && <Signed verb="Accepted" {...accepted} />}
      {gaps.length === 0 && <p class="empty">Nothing was left out.</p>}
      <Capped items={gaps} first={3}>
        {(shown) => (
          <ul class="rows gaps">
            {shown.map((gap) => (
              <li key={gap.text}>
                {gap.unfinished && <Badge tone="warn">Unfinished</Badge>} <Prose text={gap.text} />
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </Panel>
  );
}
