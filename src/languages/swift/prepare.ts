/** Rewrites, at the same length, the Swift that is newer than the grammar or that it misreads. */

import { flattened } from "../conditionals.ts";
import { blank, maskedBy, rewritten } from "../masking.ts";

const TEXT =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|(#{1,4})"[\s\S]*?"\1|#\/[\s\S]*?\/#|"""[\s\S]*?"""|"(?:\\\([^()\n]{0,200}\)|[^"\\\n]|\\.)*"/g;
/** Words for the type checker, which no rule reads. */
const MARKS =
  /\b(?:sending|borrowing|consuming|isolated|unsafe)(?= [\w@[(])(?! (?:in|is|as)\b)|\bawait\b(?=.{0,200} \{$)(?<=\b(?:if|while) .{0,200})|\bnonisolated\(\w+\)|(?<=\bthrows)\([\w. ]+\)|~(?=Copyable|Escapable)|@(?:unchecked|retroactive|preconcurrency)\b|\b(?:package|public|internal|private)(?= import\b)|\bpackage(?= [a-z]+ )/gm;

export function prepare(text: string): string {
  const plain = text
    .replace(/^[ \t]*#(?:warning|error)\(.*/gm, blank)
    .replace(TEXT, (found) => (found.startsWith("#") ? `"${"_".repeat(found.length - 2)}"` : found));
  const code = flattened(plain, maskedBy(TEXT, plain));
  return rewritten(code, maskedBy(TEXT, code), [
    [MARKS, blank],
    // The grammar knows no test of the system's version.
    [/#(?:un)?available\([^()]{0,200}\)/g, (found) => `true${blank(found.slice(4))}`],
    // A macro such as `#expect(…)` reads as a call.
    [/#(?=(?!available|unavailable|selector|keyPath)\w)/g, () => "_"],
    // `()` as a value.
    [/(?<=[(:,=] ?|return )\(\)(?! ?(?:->|async|throws))/g, () => "__"],
  ]);
}
