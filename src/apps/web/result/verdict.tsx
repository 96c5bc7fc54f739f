import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../../contract/report.ts";
import { headlineOf, isSizeOnly, nextStepOf } from "../../../render/headline.ts";
import { sum } from "../../../shared/collections.ts";
import { Badge, type BadgeTone } from "../ui/badge.tsx";
import { ViewHeading } from "../ui/heading.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { LineCounts } from "../ui/line-counts.tsx";
import { Prose, sentenceCase, Time, WebLink } from "../ui/text.tsx";

function lookOf(report: Report): [BadgeTone, IconName] {
  const { decision, complete, verdict } = report.overall;
  if (isSizeOnly(report) || verdict === "CLOSE") return ["plain", "dash"];
  if (decision === "BLOCK") return ["bad", "cross"];
  return decision === "APPROVE" && complete ? ["good", "check"] : ["warn", "alert"];
}

function methodOf({ specialists, usage }: Report): string {
  if (specialists.every(({ model }) => model === "off" || model === "skipped")) return "Rules only";
  return `Rules and model${usage.cost_usd === null ? "" : `, $${usage.cost_usd.toFixed(2)}`}`;
}

/** May it be merged? */
export function Verdict({ report, children }: { report: Report; children: ComponentChildren }): JSX.Element {
  const { overall, files, complexity, pull_request: pull } = report;
  const [tone, icon] = lookOf(report);
  return (
    <div class="verdict">
      <span class={`seal tone-${tone}`}>
        <Icon name={icon} />
      </span>
      <div>
        <div class="verdict-title">
          <ViewHeading text={sentenceCase(headlineOf(report))} />
          {!isSizeOnly(report) && <Badge tone={overall.gate === "open" ? "good" : "bad"}>Gate {overall.gate}</Badge>}
        </div>
        <p aria-live="polite">
          <strong>{nextStepOf(report)}</strong> {!isSizeOnly(report) && <Prose text={overall.summary} />}
        </p>
        <ul class="facts">
          {pull && (
            <li>
              <WebLink url={pull.url}>{`${pull.repo}#${pull.number} ${pull.title}`}</WebLink>
            </li>
          )}
          {!pull && report.target !== "diff" && <li>{report.target}</li>}
          <li>
            <LineCounts
              additions={sum(files, (file) => file.additions)}
              deletions={sum(files, (file) => file.deletions)}
            />
          </li>
          <li>{`Size ${complexity.size_bucket}, about ${complexity.review_minutes} min to read`}</li>
          <li>{methodOf(report)}</li>
          <li>
            <Time at={report.timestamp} />
          </li>
          {report.stored !== "durable" && (
            <li>{report.stored === "no" ? "Not stored" : "Kept until the server restarts"}</li>
          )}
        </ul>
      </div>
      <div class="aside">{children}</div>
    </div>
  );
}
