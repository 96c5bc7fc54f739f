import type { JSX } from "preact";
import type { Finding, Report, TriageRow } from "../../../contract/report.ts";
import { HOSTS, isUnfinished, type PassState } from "../../../contract/vocabulary.ts";
import { pullRequestNotes } from "../../../render/view/pull-request.ts";
import { statementsBy } from "../../../render/view/report.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { Notes, NotesPanel, Panel } from "../ui/panel.tsx";
import { Table } from "../ui/table.tsx";
import { Badge, type BadgeTone, Prose, placeOf, sentenceCase, WebLink } from "../ui/text.tsx";

const RESULTS: Record<Report["dimensions"][number]["result"], [BadgeTone, string]> = {
  FINDING: ["high", "Finding"],
  CLEAR: ["good", "Clear"],
  "N/A": ["plain", "Not applicable"],
  "NOT ASSESSED": ["plain", "Not assessed"],
};

function Pass({ state }: { state: PassState }): JSX.Element {
  return <Badge tone={state === "done" ? "good" : isUnfinished(state) ? "bad" : "plain"}>{sentenceCase(state)}</Badge>;
}

function methodNotes({
  reading,
  specialists,
  usage,
  graph,
  complexity,
  convention_sources: sources,
}: Report): string[] {
  const late = specialists.filter(({ model }) => isUnfinished(model)).map(({ name }) => name);
  const tokens = plural(usage.input_tokens + usage.output_tokens, "token");
  return [
    reading &&
      (reading.skipped ??
        `${code(reading.model)} read ${reading.lines_read} of ${plural(reading.lines, "changed line")} at ${reading.depth} depth, in ${tokens}.`),
    late.length > 0 && `Its pass did not finish for ${listed(late, 8)}.`,
    graph.scope !== "none" && `The ${graph.scope} graph was built from a repository of ${plural(graph.files, "file")}.`,
    sources.language_profiles.length > 0 && `Language profiles: ${listed(sources.language_profiles, 10)}.`,
    sources.files.length > 0 && `Conventions: ${listed(sources.files.map(code))}.`,
    `Complexity is ${complexity.score} of 1. Flags: ${listed(complexity.risk_flags.map(code)) || "none"}.`,
  ].filter((note) => typeof note === "string");
}

export function Details({ report }: { report: Report }): JSX.Element {
  const { explanation, pull_request: pull, complexity } = report;
  const context = pull && pullRequestNotes(pull);
  const split = complexity.split ?? [];
  return (
    <div class="columns">
      <div class="stack">
        {explanation && (
          <Panel
            title="What the change does"
            aside={<span class="hint">The model's account. It decides nothing.</span>}
          >
            <div class="explanation">
              {explanation.paragraphs.map((text) => (
                <p key={text}>
                  <Prose text={text} />
                </p>
              ))}
            </div>
          </Panel>
        )}
        <Panel title="Dimensions">
          <Table
            rows={report.dimensions}
            columns={{
              Dimension: ({ name }) => name,
              Result: ({ result }) => <Badge tone={RESULTS[result][0]}>{RESULTS[result][1]}</Badge>,
              Evidence: ({ evidence }) => <Prose text={evidence} />,
            }}
          />
        </Panel>
        <Panel title="Specialists">
          <Table
            rows={report.specialists}
            columns={{
              Specialist: ({ name }) => sentenceCase(name),
              Rules: ({ rules }) => <Pass state={rules} />,
              Model: ({ model }) => <Pass state={model} />,
              Note: ({ reason, ms }) => <Prose text={reason ?? `${ms.toLocaleString("en")} ms`} />,
            }}
          />
        </Panel>
      </div>
      <div class="stack">
        {context && (
          <Panel
            title="Pull request"
            aside={<WebLink url={pull.url}>{`Open on ${HOSTS[pull.host ?? "github"].title}`}</WebLink>}
          >
            <Notes notes={[context.name, ...context.notes]} />
          </Panel>
        )}
        <NotesPanel title="Questions" notes={report.questions} />
        <NotesPanel title="Done well" notes={report.positives} />
        <NotesPanel
          title="A way to split it"
          notes={
            split.length < 2
              ? []
              : split.map(
                  (part) => `${part.title}: ${plural(part.lines, "line")} in ${listed(part.files.map(code), 3)}`,
                )
          }
        />
        {statementsBy(report).map(([heading, notes]) => (
          <NotesPanel key={heading} title={heading} notes={notes} />
        ))}
        <NotesPanel title="Method" notes={methodNotes(report)} />
      </div>
    </div>
  );
}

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
