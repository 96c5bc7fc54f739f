import type { Call, Func, Node } from "../syntax/nodes.ts";
import type { Source } from "../syntax/source.ts";
import type { Hazard } from "./table.ts";

/** `input` comes with a request, `page` with a link that a browser opens, `local` from whoever runs the program. */
export type ValueOrigin = "input" | "page" | "message" | "archive" | "local" | "unknown";

/** A line of another file. */
export interface FarPlace {
  file: string;
  line: number;
  quote: string;
}

/** One part of a value that is not constant. */
export interface Taint {
  origin: ValueOrigin;
  /** Where it starts, then each assignment or call that it passes through. */
  steps: readonly Node[];
  /** It was joined with other text on the way. */
  spliced: boolean;
  /** The text that stands before it. */
  before: string;
  /** The key that it stands under, if it is one entry of an object. */
  key?: string | null;
  /** Where it starts, if that is in another file than its steps. */
  far?: FarPlace;
}

/** What an expression may hold. With no taints, it is constant or harmless. */
export interface Value {
  /** Its constant text, with `HOLE` for each other part. Alternatives are joined by a newline. */
  text: string;
  taints: readonly Taint[];
}

/** What the tracer lends to the parts that work out one kind of expression. */
export interface Tracing {
  source: Source;
  hazard: Hazard;
  trace(node: Node | null | undefined): Value;
  /** What a call gives back of a function that is in view, or that another file is known to hold. */
  resultOf(call: Call, func: Func | null): Value;
}

export const HOLE = "\u0000";
export const NOTHING: Value = { text: "", taints: [] };
export const HARMLESS: Value = { text: HOLE, taints: [] };

const MAX_TEXT = 2000;
const MAX_TAINTS = 8;
const RANK: Record<ValueOrigin, number> = { input: 0, page: 1, message: 2, archive: 3, local: 4, unknown: 5 };

export function constant(text: string): Value {
  return { text: text.slice(0, MAX_TEXT), taints: [] };
}

export function tainted(origin: ValueOrigin, node: Node): Value {
  return { text: HOLE, taints: [{ origin, steps: [node], spliced: false, before: "" }] };
}

/** The worst taints first. */
function valueWith(text: string, taints: Taint[]): Value {
  taints.sort((a, b) => RANK[a.origin] - RANK[b.origin] || Number(b.spliced) - Number(a.spliced));
  return { text: text.slice(0, MAX_TEXT), taints: taints.slice(0, MAX_TAINTS) };
}

export function either(values: readonly Value[]): Value {
  if (values.length === 1 && values[0]) return values[0];
  const texts = new Set(values.map(({ text }) => text).filter((text) => text !== ""));
  return valueWith(
    [...texts].join("\n"),
    values.flatMap(({ taints }) => taints),
  );
}

export function joined(values: readonly Value[]): Value {
  const parts = values.filter(({ text }) => text !== "");
  if (parts.length <= 1) return parts[0] ?? NOTHING;
  let text = "";
  const taints: Taint[] = [];
  for (const part of parts) {
    for (const taint of part.taints) taints.push({ ...taint, spliced: true, before: text + taint.before });
    if (text.length < MAX_TEXT) text += part.text;
  }
  return valueWith(text, taints);
}

/** The same value, noting that it passed through a node. */
export function through(value: Value, node: Node): Value {
  if (value.taints.length === 0) return value;
  return { text: value.text, taints: value.taints.map((taint) => ({ ...taint, steps: [...taint.steps, node] })) };
}

export function underKey(value: Value, key: string | null): Value {
  return { text: value.text, taints: value.taints.map((taint) => ({ ...taint, key })) };
}

/** One entry of an object, without what is known to stand in the others. */
export function atKey({ text, taints }: Value, key: string): Value {
  return { text, taints: taints.filter((taint) => (taint.key ?? key) === key) };
}

/** Only the parts that are known to come from outside. */
export function fromOutside(value: Value): Value {
  return { text: value.text, taints: value.taints.filter(({ origin }) => origin !== "unknown") };
}

export function isFromOutside({ taints }: Value): boolean {
  return taints.some(({ origin }) => origin !== "unknown");
}

/** What is read from a value is as trusted as that value, and the path starts at the whole expression. */
export function partOf(value: Value, whole: Node, part: Node): Value {
  const startsAtWhole = ({ steps }: Taint): boolean => steps.length === 1 && steps[0] === whole;
  return {
    text: value.text,
    taints: value.taints.map((one) => ({ ...one, key: null, steps: startsAtWhole(one) ? [part] : one.steps })),
  };
}
