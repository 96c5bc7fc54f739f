/** Takes apart a string that is built by joining, interpolating or formatting, and writes it again as a constant. */
import { isSpelt } from "../flow/spellings.ts";
import type { Call, Node } from "../syntax/nodes.ts";
import { optionOf, positionalArguments, receiverOf, stringValue } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";

/** Stands in `text` for a value. */
export const HOLE = "\0";
/** Stands in `text` between two literals. */
export const SEAM = "\x01";

interface Quoting {
  /** What stands between it and the literal before. */
  lead: string;
  open: string;
  close: string;
}

export interface BuiltText {
  /** With its escapes as written. */
  text: string;
  values: Node[];
  literals: Quoting[];
  format?: Call;
}

const OPENING = /^(\s*)([rRfFuU$@]{0,2})("""|'''|["'`])/;
const isString = (node: Node): boolean => node.kind === "template" || stringValue(node) !== null;

function operandsOf(node: Node): Node[] {
  return node.kind === "binary" && node.operator === "+" ? [...operandsOf(node.left), node.right] : [node];
}

/** Adds the literals of one node, of which Python may have several. False for any form that is not plain. */
function addString(built: BuiltText, node: Node, lead: string, { text }: Source, opener = "{"): boolean {
  const holes = node.kind === "template" ? node.parts.filter((part) => stringValue(part) === null) : [];
  for (let at = node.start; at < node.end; ) {
    const [opening, space = "", prefix = "", close = ""] = OPENING.exec(text.slice(at, node.end)) ?? [];
    if (!opening) return false;
    if (built.literals.length > 0) built.text += SEAM;
    built.literals.push({ lead: at === node.start ? lead : space, open: prefix.replace(/[fF$]/, "") + close, close });
    for (at += opening.length; !text.startsWith(close, at); ) {
      const [hole] = holes;
      if (at >= node.end || (hole && at > hole.start) || text.charAt(at) <= SEAM) return false;
      const isEnclosed = hole && text.slice(at, hole.start).trimEnd() === opener;
      if (hole && (isEnclosed || at === hole.start)) {
        const end = isEnclosed ? /^ *\}/.exec(text.slice(hole.end, node.end))?.[0] : "";
        // PHP reads a bare key differently outside a string.
        if (end === undefined || (!isEnclosed && hole.kind === "index")) return false;
        built.text += HOLE;
        built.values.push(hole);
        holes.shift();
        at = hole.end + end.length;
      } else {
        const length = text[at] === "\\" ? 2 : 1;
        built.text += text.slice(at, at + length);
        at += length;
      }
    }
    at += close.length;
  }
  return holes.length === 0;
}

function joined(node: Node, source: Source, opener: string | undefined): BuiltText | null {
  const built: BuiltText = { text: "", values: [], literals: [] };
  let end = node.start;
  let lead = "";
  for (const operand of operandsOf(node)) {
    const between = source.text.slice(end, operand.start);
    if (!/^\s*[+.]?\s*$/.test(between)) return null;
    // Where a value goes, the line break on either side of it stays.
    if (!lead.includes("\n")) lead = between;
    end = operand.end;
    if (isString(operand)) {
      if (!addString(built, operand, lead, source, opener)) return null;
      lead = "";
    } else {
      if (built.literals.length === 0) return null;
      built.text += HOLE;
      built.values.push(operand);
    }
  }
  return end === node.end ? built : null;
}

function formatted(built: BuiltText | null, given: readonly Node[], format?: Call): BuiltText | null {
  if (!built || built.values.length > 0) return null;
  const values: Array<Node | null | undefined> = [];
  let next = 0;
  const text = built.text.replace(built.text.includes("{") ? /\{(\w*)\}/g : /%%|%[sdv]/g, (mark, key: unknown) => {
    if (mark === "%%") return "%";
    if (typeof key !== "string" || key === "") values.push(given[next++]);
    else values.push(/^\d+$/.test(key) ? given[Number(key)] : format && optionOf(format, key));
    return HOLE;
  });
  const isWhole = values.every((one): one is Node => !!one) && given.every((one) => values.includes(one));
  return isWhole ? { ...built, text, values: values as Node[], format } : null;
}

/** Null unless all of it is understood. */
export function builtText(node: Node, source: Source, opener: string | undefined): BuiltText | null {
  const plain = (one: Node | undefined): BuiltText | null => (one ? joined(one, source, opener) : null);
  if (node.kind === "binary" && node.operator === "%")
    return formatted(plain(node.left), node.right.kind === "collection" ? node.right.items : [node.right]);
  if (node.kind !== "call") return plain(node);
  if (!isSpelt(source, node, source.language.flow.formatters)) return null;
  const receiver = receiverOf(node);
  const [format, ...given] = [...(receiver && isString(receiver) ? [receiver] : []), ...positionalArguments(node)];
  return formatted(plain(format), given, node);
}

/** `text` has the seams of `built`, and no holes. Literals that only a value kept apart become one. */
export function asConstant({ literals }: BuiltText, text: string): string {
  const bodies = text.split(SEAM);
  let written = "";
  let last: Quoting | undefined;
  for (const [at, quoting] of literals.entries()) {
    const { lead, open, close } = quoting;
    const body = bodies[at] ?? "";
    if (body === "") continue;
    if (last?.open === open && close.length === 1 && !lead.includes("\n"))
      written = written.slice(0, -1) + body + close;
    else written += (last ? lead : "") + open + body + close;
    last = quoting;
  }
  return written;
}
