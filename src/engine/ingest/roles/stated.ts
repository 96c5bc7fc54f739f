/** The roles that a project gives its files itself. */
import { UNREVIEWABLE } from "../../../languages/paths.ts";
import { FILE_ROLES } from "../../../shared/paths.ts";
import { splitLines } from "../../../shared/text.ts";

export const STATED_ROLES = [...FILE_ROLES, ...UNREVIEWABLE] as const;
export type StatedRole = (typeof STATED_ROLES)[number];

/** Of those that fit a path, the last decides. Null takes back an earlier one. */
export type Stated = [pattern: string, role: StatedRole | null];

/** Projects call all files of a kind vendored only to keep them out of GitHub's count of languages. */
const WHOLE_LANGUAGE = /^(\*\*\/)?\*(\.[\w.]+)?$/;

/** Reads `linguist-generated` and `linguist-vendored` from a `.gitattributes`. */
export function statedByAttributes(text: string | null): Stated[] {
  return splitLines(text ?? "").flatMap((line): Stated[] => {
    const [pattern = "", ...attributes] = line.trim().split(/\s+/);
    const found = attributes.map((one) => /^([-!]?)linguist-(generated|vendored)(?:=(\w+))?$/.exec(one)).find(Boolean);
    if (!found || pattern.startsWith("#")) return [];
    const kind = found[2] === "generated" ? "generated" : "vendored";
    if (kind === "vendored" && WHOLE_LANGUAGE.test(pattern)) return [];
    return [[pattern, found[1] === "" && found[3] !== "false" ? kind : null]];
  });
}
