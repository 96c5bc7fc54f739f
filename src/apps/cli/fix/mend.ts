/** Works out what becomes of one file and its replacements. It writes nothing. */
import type { Replacement, TextDigest } from "../../../contract/report.ts";
import { digestOfLines } from "../../../engine/text-digest.ts";
import { visible } from "../../../render/markdown-text.ts";
import type { Assets } from "../../../shared/assets.ts";
import { sum } from "../../../shared/collections.ts";
import { decodeText, splitLines } from "../../../shared/text.ts";
import { refusal } from "../failure.ts";
import type { Offer } from "./offers.ts";
import { errorCounterFor } from "./parsing.ts";
import { canHold, linesIn, withReplacements } from "./saved-text.ts";

export interface MendInput {
  path: string;
  bytes: Buffer;
  digest: TextDigest | undefined;
  offers: readonly Offer[];
  /** What an earlier `fix` applied from the same review, if the file is still as that left it. */
  earlier: readonly Replacement[];
}

export interface Edit {
  offer: Offer;
  /** The offer, at the lines that the file has now. */
  placed: Replacement;
  removed: string[];
}

export interface Mending {
  bytes: Buffer;
  edits: Edit[];
  left: Array<{ offer: Offer; why: string }>;
}

const overlap = (a: Replacement, b: Replacement): boolean => a.line <= b.end_line && b.line <= a.end_line;
const isSame = (a: Replacement, b: Replacement): boolean =>
  a.line === b.line && a.end_line === b.end_line && a.text === b.text;

export const growthOf = (one: Replacement): number => linesIn(one).length - (one.end_line - one.line + 1);

function placedAfter(earlier: readonly Replacement[], { line, end_line: end, text }: Replacement): Replacement {
  const shift = sum(earlier, (one) => (one.end_line < line ? growthOf(one) : 0));
  return { line: line + shift, end_line: end + shift, text };
}

/** Throws if the file must not be touched at all. */
export async function mend({ path, bytes, digest, offers, earlier }: MendInput, assets: Assets): Promise<Mending> {
  const text = decodeText(bytes);
  const lines = splitLines(text);
  if (!digest) throw refusal("the review did not keep a digest of all of it, so it may have changed since");
  if (earlier.length === 0 && (await digestOfLines(lines, digest.masked_lines)) !== digest.sha256)
    throw refusal("it has changed since the review, or differs from the staged or committed file that was reviewed");

  const errorsIn = await errorCounterFor(path, text, assets);
  const mending: Mending = { bytes, edits: [], left: [] };
  let errors = errorsIn(text);
  const attempt = (offer: Offer): string | null => {
    const taken = [...earlier, ...mending.edits.map((edit) => edit.offer)];
    const placed = placedAfter(earlier, offer);
    if (taken.some((one) => isSame(one, offer))) return null;
    if (taken.some((one) => overlap(one, offer))) return "another replacement has the same lines";
    if (placed.end_line < placed.line || placed.end_line > lines.length) return "the file has no such lines";
    if (digest.masked_lines.some((line) => offer.line <= line && line <= offer.end_line))
      return "its lines hold a secret, which the review masked";
    if (visible(offer.text) !== offer.text) return "it holds an invisible character";
    if (!canHold(bytes, offer.text)) return "the file's encoding is not known, and the text is not ASCII";
    const edited = withReplacements(bytes, [...mending.edits.map((edit) => edit.placed), placed]);
    const remaining = errorsIn(decodeText(edited));
    if (remaining > errors) return "the code would no longer parse";
    errors = remaining;
    mending.bytes = edited;
    mending.edits.push({ offer, placed, removed: lines.slice(placed.line - 1, placed.end_line) });
    return null;
  };
  for (const offer of offers) {
    const why = attempt(offer);
    if (why) mending.left.push({ offer, why });
  }
  return mending;
}
