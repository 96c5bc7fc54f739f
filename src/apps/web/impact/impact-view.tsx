import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Impact, ImpactSymbol } from "../../../contract/impact.ts";
import type { Report } from "../../../contract/report.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { Capped } from "../ui/capped.tsx";
import { NotesPanel, Panel } from "../ui/panel.tsx";
import { Table } from "../ui/table.tsx";
import { Badge, placeOf } from "../ui/text.tsx";
import { Graph } from "./graph.tsx";
import { CHANGES, layOut } from "./layout.ts";

const SYMBOLS_A_PAGE = 6;

function Places({ places }: { places: string[] }): JSX.Element {
  return (
    <Capped items={places} first={3}>
      {(shown) =>
        shown.map((place, at) => (
          <div key={at} class="place">
            {place}
          </div>
        ))
      }
    </Capped>
  );
}

function reachOf({ radius, radius_complete: isComplete }: ImpactSymbol): string {
  if (isComplete) return plural(radius, "function");
  return radius === 0 ? "Not followed" : `${radius} or more`;
}

function notesOf({ symbols, events, owners }: Impact): string[] {
  const at = (places: Impact["events"][number]["emitters"]): string =>
    listed(places.map(placeOf).map(code), 3) || "no place that was found";
  return [
    ...new Set(
      symbols.flatMap(({ entry_points }) =>
        entry_points.map((entry) => `Entry point ${code(entry.name)}, at ${at([entry])}.`),
      ),
    ),
    ...symbols.flatMap(({ qualified_name: name, unread_uses: unread }) =>
      unread
        ? [`${code(name)} may have more callers in ${listed(unread.map(code), 3)}, which the graph cannot read.`]
        : [],
    ),
    ...events.map(
      ({ name, emitters, subscribers }) =>
        `The event ${code(name)} is emitted at ${at(emitters)}, and handled at ${at(subscribers)}.`,
    ),
    ...owners.map(
      ({ owner, changed, reached }) =>
        `${code(owner)} owns ${plural(changed.length, "changed file")}, and ${reached.length} with callers.`,
    ),
  ];
}

export function ImpactView({ report, symbols }: { report: Report; symbols: ImpactSymbol[] }): JSX.Element {
  const [first, setFirst] = useState(0);
  const last = Math.min(first + SYMBOLS_A_PAGE, symbols.length);
  const layout = useMemo(() => layOut(symbols.slice(first, last), report), [symbols, first, report]);
  const pager = symbols.length > SYMBOLS_A_PAGE && (
    <>
      <span class="hint">{`${first + 1}–${last} of ${symbols.length}`}</span>
      <button
        type="button"
        class="button small"
        aria-disabled={first === 0}
        onClick={() => setFirst(Math.max(0, first - SYMBOLS_A_PAGE))}
      >
        Previous
      </button>
      <button
        type="button"
        class="button small"
        aria-disabled={last === symbols.length}
        onClick={() => setFirst(last < symbols.length ? last : first)}
      >
        Next
      </button>
    </>
  );
  return (
    <div class="stack">
      <Panel title="What the change reaches" aside={pager}>
        {symbols.length > 0 ? (
          <Graph
            layout={layout}
            label={`${plural(last - first, "changed symbol")}, with callers and tests. The table below lists the same.`}
          />
        ) : (
          <p class="empty">
            {report.graph.scope === "none"
              ? "No graph was built. Add the repository, or name a pull request, to see callers and tests."
              : "No function outside the tests was changed."}
          </p>
        )}
      </Panel>
      {symbols.length > 0 && (
        <Panel title="Changed symbols" count={symbols.length}>
          <Table
            rows={symbols}
            columns={{
              Symbol: (symbol) => (
                <>
                  <code>{symbol.qualified_name}</code>
                  <div class="place">{placeOf(symbol)}</div>
                </>
              ),
              Change: ({ change }) => <Badge>{CHANGES[change]}</Badge>,
              Callers: ({ callers, caller_count: count }) => (
                <>
                  {count === 0 ? "None found" : plural(count, "call")}
                  {callers.some(({ test }) => test) && ", tests included"}
                  <Places
                    places={callers.filter(({ test }) => !test).map((call) => `${placeOf(call)} (${call.precision})`)}
                  />
                </>
              ),
              Reach: reachOf,
              Tests: ({ tests, test_status: status }) =>
                tests.length > 0 ? (
                  <Places places={tests.map(placeOf)} />
                ) : status === "untested" ? (
                  <Badge tone="warn">Untested</Badge>
                ) : (
                  "Cannot tell"
                ),
            }}
          />
        </Panel>
      )}
      <NotesPanel title="Entry points, events and owners" notes={notesOf(report.impact)} />
    </div>
  );
}
