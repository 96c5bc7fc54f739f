import { nameBefore } from "./assignments.ts";
import type { Secret } from "./secret.ts";
import { isPatterned } from "./values.ts";

const MARKER = /-----(BEGIN|END) (?:[A-Z0-9]{1,12} ){0,2}PRIVATE KEY(?: BLOCK)?-----/g;
/** The smallest real key, Ed25519, has 64 characters. */
const MIN_BODY = 60;
const MAX_LINES = 400;
const MAX_LINE = 20_000;
const FULL_ROW = 40;
const ESCAPED_BREAK = /(?<!\\)\\+[nr]|&#(?:10|xA);/g;
const BASE64_RUN = /[A-Za-z0-9+/=]{4,}/g;
const HEADER = /Proc-Type:|DEK-Info:|Version:|Comment:|^[^A-Za-z]*$/;

/** PEM keys with a real body, also those of which only the beginning or only the end is in view. */
export function findPrivateKeys(lines: readonly string[]): Secret[] {
  const secrets: Secret[] = [];
  let isOpen = false;
  lines.forEach((line, index) => {
    if (!line.includes("PRIVATE KEY")) return;
    for (const marker of line.matchAll(MARKER)) {
      const isBegin = marker[1] === "BEGIN";
      if (isBegin) {
        const { rows, reached } = readBody(lines, index, after(line, marker.index + marker[0].length), 1);
        isOpen = isRealBody(rows);
        if (isOpen) secrets.push(keyOf(rows, index, reached, nameBefore(line, marker.index)));
      } else if (isOpen) {
        isOpen = false;
      } else {
        const { rows, reached } = readBody(lines, index, before(line, marker.index), -1);
        if (isRealBody(rows)) secrets.push(keyOf(rows.reverse(), reached, index, null));
      }
    }
  });
  return secrets;
}

function keyOf(values: string[], index: number, lastIndex: number, name: string | null): Secret {
  return { index, lastIndex, values, certainty: "recognised", kind: "a private key", name };
}

/** The part of a line between one marker and the next, or the edge of the line. */
interface Stretch {
  text: string;
  endsAtMarker: boolean;
}

function after(line: string, from: number): Stretch {
  const dashes = line.indexOf("-----", from);
  return { text: line.slice(from, dashes < 0 ? undefined : dashes), endsAtMarker: dashes >= 0 };
}

function before(line: string, to: number): Stretch {
  const dashes = to < 5 ? -1 : line.lastIndexOf("-----", to - 5);
  return { text: line.slice(dashes < 0 ? 0 : dashes + 5, to), endsAtMarker: dashes >= 0 };
}

/** Reads away from a marker, downwards or upwards, for as long as the lines look like a key's. */
function readBody(
  lines: readonly string[],
  from: number,
  own: Stretch,
  step: 1 | -1,
): { rows: string[]; reached: number } {
  const rows = rowsIn(own.text);
  let reached = from;
  if (own.endsAtMarker) return { rows, reached };
  for (let index = from + step; Math.abs(index - from) <= MAX_LINES; index += step) {
    const line = lines[index];
    if (line === undefined || line.length > MAX_LINE) break;
    if (line.includes("-----")) {
      if (step === -1 || !line.includes("-----END")) break;
      return { rows: [...rows, ...rowsIn(line.slice(0, line.indexOf("-----")))], reached: index };
    }
    if (line.includes("...")) break;
    const found = rowsIn(line);
    if (found.length === 0 && HEADER.test(line)) continue;
    const row = found.length > 0 ? found : lastRow(lines, index);
    if (row.length === 0) break;
    rows.push(...row);
    reached = index;
  }
  return { rows, reached };
}

/** The full rows in a text, and the short one that may end them. */
function rowsIn(text: string): string[] {
  if (text.length > MAX_LINE || text.includes("...")) return [];
  const runs = text.replace(ESCAPED_BREAK, " ").match(BASE64_RUN) ?? [];
  const isFull = (run = ""): boolean => run.length >= FULL_ROW;
  return runs.filter((run, index) => isFull(run) || (isFull(runs[index - 1]) && run.length % 4 === 0));
}

/** A short row is told from a word by its place: just above the END line, or above the checksum of a PGP key. */
function lastRow(lines: readonly string[], index: number): string[] {
  const next = lines[index + 1] ?? "";
  if (!next.includes("-----END") && !/=[A-Za-z0-9+/]{4}\W{0,8}$/.test(next.slice(-16))) return [];
  return (lines[index] ?? "").replace(ESCAPED_BREAK, " ").match(BASE64_RUN)?.slice(-1) ?? [];
}

function isRealBody(rows: readonly string[]): boolean {
  const body = rows.join("");
  return body.length >= MIN_BODY && /\d/.test(body) && !/EXAMPLE|x{8}|X{8}/.test(body) && !isPatterned(body);
}
