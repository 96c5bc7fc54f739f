import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shortened } from "../../../shared/wording.ts";
import type { GraphEdge, GraphLayout, GraphNode } from "./layout.ts";

const HEADINGS = ["Callers", "Changed", "Tests"];
const TOP = 30;
const NODE_HEIGHT = 46;
const ROW_PITCH = 58;

interface Geometry {
  width: number;
  pitch: number;
  /** How many characters fit. */
  name: number;
  note: number;
}

const ROOMY: Geometry = { width: 270, pitch: 410, name: 31, note: 38 };
/** Two of the three columns fit on a phone. */
const COMPACT: Geometry = { width: 146, pitch: 180, name: 16, note: 20 };

const LEGEND: ReadonlyArray<[string, string]> = [
  ["resolved", "Resolved call"],
  ["inferred", "Inferred call"],
  ["name", "Same name only"],
  ["broken", "Left behind"],
  ["test", "Reached by a test"],
];

function pathOf({ from, to }: GraphEdge, size: Geometry): string {
  const isCall = from.column < to.column;
  const [x1, x2] = isCall ? [size.width, size.pitch] : [2 * size.pitch, size.pitch + size.width];
  const [y1, y2] = [from, to].map(({ row }) => TOP + row * ROW_PITCH + NODE_HEIGHT / 2);
  return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
}

export function Graph({ layout, label }: { layout: GraphLayout; label: string }): JSX.Element {
  const [pointed, setPointed] = useState<GraphNode | null>(null);
  const size = matchMedia("(width < 720px)").matches ? COMPACT : ROOMY;
  const isFaint = ({ from, to }: GraphEdge): boolean => pointed !== null && from !== pointed && to !== pointed;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls on a narrow screen, also by keyboard */}
      <section class="graph" tabIndex={0} aria-label="Graph">
        <svg
          viewBox={`-2 0 ${2 * size.pitch + size.width + 4} ${TOP + layout.rows * ROW_PITCH - 8}`}
          role="img"
          aria-label={label}
        >
          {HEADINGS.map((heading, column) => (
            <text key={heading} class="note" x={column * size.pitch} y={14}>
              {heading}
            </text>
          ))}
          {layout.edges.map((edge, at) => (
            <path
              key={at}
              class={`edge edge-${edge.precision}${edge.isBroken ? " edge-broken" : ""}${isFaint(edge) ? " faint" : ""}`}
              d={pathOf(edge, size)}
            />
          ))}
          {layout.nodes.map((node, at) => (
            <g
              key={at}
              class={`node tone-${node.tone}${node.isSummary ? " summary" : ""}`}
              transform={`translate(${node.column * size.pitch} ${TOP + node.row * ROW_PITCH})`}
              onPointerEnter={() => setPointed(node)}
              onPointerLeave={() => setPointed(null)}
            >
              <title>{`${node.name} ${node.note}`}</title>
              <rect width={size.width} height={NODE_HEIGHT} rx={8} />
              <text class="name" x={12} y={node.note ? 20 : 27}>
                {shortened(node.name, size.name)}
              </text>
              <text class="note" x={12} y={36}>
                {node.note.length > size.note ? `…${node.note.slice(1 - size.note)}` : node.note}
              </text>
            </g>
          ))}
        </svg>
      </section>
      <ul class="legend">
        {LEGEND.map(([kind, words]) => (
          <li key={kind}>
            <svg viewBox="0 0 24 4" aria-hidden="true">
              <path class={`edge edge-${kind}`} d="M0 2h24" />
            </svg>
            {words}
          </li>
        ))}
      </ul>
    </>
  );
}
