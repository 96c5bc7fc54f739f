import type { ComponentChildren, JSX } from "preact";
import { gapsIn } from "../../../contract/gaps.ts";
import type { Finding, Report } from "../../../contract/report.ts";
import { isRequired } from "../../../engine/synthesis/decide.ts";
import { headlineOf, isSizeOnly, nextStepOf } from "../../../render/headline.ts";
import { leadingOf, othersThan } from "../../../render/view/findings.ts";
import { whatChanged } from "../../../render/view/opening.ts";
import { sinceOf } from "../../../render/view/report.ts";
import { sum } from "../../../shared/collections.ts";
import { code } from "../../../shared/wording.ts";
import { RulingButton, Signed } from "../rulings/ruling-dialog.tsx";
import { Capped } from "../ui/capped.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Notes, Panel } from "../ui/panel.tsx";
import {
  Badge,
  type BadgeTone,
  forThePage,
  Grade,
  LineCounts,
  Prose,
  placeOf,
  sentenceCase,
  Time,
  ViewHeading,
  WebLink,
} from "../ui/text.tsx";

/** An empty diff usually means that `git diff` was given the wrong range, so it must not look like a pass. */
const isEmpty = ({ files, overall }: Report): boolean => files.length === 0 && overall.complete;

function lookOf(report: Report): [BadgeTone, IconName] {
  const { decision, complete, verdict } = report.overall;
  if (isEmpty(report) || isSizeOnly(report) || verdict === "CLOSE") return ["plain", "dash"];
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
          <ViewHeading text={isEmpty(report) ? "Nothing to review" : sentenceCase(headlineOf(report))} />
          {!isSizeOnly(report) && !isEmpty(report) && (
            <Badge tone={overall.gate === "open" ? "good" : "bad"}>Gate {overall.gate}</Badge>
          )}
        </div>
        <p aria-live="polite">
          <strong>
            {isEmpty(report) ? "The diff is empty. Check the range that it was made from." : nextStepOf(report)}
          </strong>{" "}
          {!isSizeOnly(report) && !isEmpty(report) && <Prose text={overall.summary} />}
        </p>
        <p class="hint">
          <Prose text={whatChanged(report)} />
        </p>
        <ul class="facts">
          {pull && (
            <li>
              <WebLink url={pull.url}>{`${report.target} ${pull.title}`}</WebLink>
            </li>
          )}
          {!pull && report.target !== "diff" && <li>{report.target}</li>}
          {!pull && report.change_id && <li>{report.change_id}</li>}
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

// What leads or must be fixed, and what was not looked at.

export function Required({ report, onShow }: { report: Report; onShow(finding: Finding): void }): JSX.Element {
  const required = report.findings.filter(isRequired);
  const leading = leadingOf(report.findings);
  const rows = [...leading, ...othersThan(leading, required)];
  const isPartial = isSizeOnly(report) || !report.overall.complete;
  return (
    <Panel title={required.length > 0 || rows.length === 0 ? "Before merging" : "Worth a look"} count={rows.length}>
      {rows.length === 0 && (
        <p class="empty">{isPartial ? "Nothing in the part that was reviewed." : "Nothing has to be fixed first."}</p>
      )}
      <Capped items={rows} first={5}>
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
      aside={!overall.complete && <RulingButton ruling={{ kind: accepted ? "unaccept" : "accept" }} />}
    >
      {accepted && <Signed verb="Accepted" decision={accepted} />}
      {gaps.length === 0 && <p class="empty">Nothing was left out.</p>}
      <Capped items={gaps} first={3}>
        {(shown) => (
          <ul class="rows gaps">
            {shown.map((gap) => (
              <li key={gap.text}>
                {gap.unfinished && <Badge tone="warn">Unfinished</Badge>} <Prose text={forThePage(gap.text)} />
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </Panel>
  );
}

export function Since({ report }: { report: Report }): JSX.Element | null {
  const { since } = report;
  if (!since || sinceOf(report) === "") return null;
  return (
    <Panel
      title={sinceOf(report).replace(/\.$/, "")}
      aside={<a href={`/reviews/${since.review_id}`}>Open that review</a>}
    >
      {since.fixed.length > 0 && (
        <Notes first={3} notes={since.fixed.map(({ file, title }) => `Fixed in ${code(file)}: ${title}`)} />
      )}
    </Panel>
  );
}
