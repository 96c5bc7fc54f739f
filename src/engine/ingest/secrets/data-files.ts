/** Credentials that are known by where they stand in a data file: a Kubernetes Secret, a YAML block, a table's column. */
import { roleOf } from "./assignments.ts";
import { findEmbedded } from "./embedded.ts";
import { findFormats } from "./formats.ts";
import { type Secret, toMask } from "./secret.ts";
import { fromBase64, isChosen, isKeyLike, isMaskable, isPasswordLike } from "./values.ts";

const ENTRY = /^(\s*(?:- )?)["']?([\w./-]{1,253})["']?:(?:\s+(.*))?$/;
const BLOCK = /^(?:[|>][-+\d]{0,2})(?:\s+#.*)?$/;
const DATA = /^(?:data|stringData)$/;
const MAX_LINE = 100_000;
const MAX_DISTANCE = 300;
/** What a Secret holds beside its credentials. */
const NOT_SECRET =
  /(?:user(?:name)?|login|host(?:name)?|port|name|database|db|id|region|bucket|url|uri|dsn|endpoint|address|e?mail|namespace|type|env|mode|level|version|issuer|crt|cert|pub|hosts|ca\.pem|ca)$/i;

interface Entry {
  indent: number;
  name: string;
  value: string;
}

function entryOf(line = ""): Entry | null {
  const [, lead = "", name, value = ""] = (line.length < MAX_LINE && ENTRY.exec(line)) || [];
  return name ? { indent: lead.length, name, value: value.trim() } : null;
}

const indentOf = (line: string): number => line.length - line.trimStart().length;

function unquoted(value: string): string {
  return /^(["'])(.*?)\1,?(?:\s+#.*)?$/.exec(value)?.[2] ?? value.replace(/\s#.*/, "").trim();
}

/** The `kind` of the object that has a field at this line and indentation. It may stand above or below. */
function kindAround(lines: readonly string[], index: number, indent: number): string | null {
  for (const step of [-1, 1]) {
    for (let at = index + step; Math.abs(at - index) < MAX_DISTANCE; at += step) {
      const line = lines[at];
      if (line === undefined || line.startsWith("---")) break;
      if (indentOf(line) > indent || /^\s*(?:$|#|\{\{)/.test(line)) continue;
      const entry = entryOf(line);
      const isItemStart = indentOf(line) < indent;
      if (entry?.name === "kind" && entry.indent === indent && !(isItemStart && step === 1))
        return unquoted(entry.value);
      if (isItemStart || entry?.name === lines[index]?.trim().slice(0, -1)) break;
    }
  }
  return null;
}

/** The values of a Secret, or of what may be one in a hunk that does not show its `kind`. */
interface SecretData {
  indent: number;
  isEncoded: boolean;
  isSure: boolean;
}

function dataAt(lines: readonly string[], index: number, { indent, name }: Omit<Entry, "value">): SecretData | null {
  const kind = kindAround(lines, index, indent);
  const isEncoded = name === "data";
  return kind === null || kind === "Secret" ? { indent, isEncoded, isSure: kind !== null || !isEncoded } : null;
}

function certaintyInSecret(name: string, value: string, { isEncoded, isSure }: SecretData): Secret["certainty"] | null {
  const decoded = isEncoded ? fromBase64(value) : null;
  const isText = decoded !== null && /^[\s -~]+$/.test(decoded);
  if (!isSure && !isText) return null;
  const text = (decoded ?? value).trim();
  const inside = [...findFormats(value), ...findFormats(text), ...findEmbedded(text)].map(({ certainty }) => certainty);
  if (inside.includes("recognised")) return "recognised";
  if (inside.includes("likely")) return "likely";
  const role = roleOf(name);
  if (!role && (!isSure || NOT_SECRET.test(name))) return "possible";
  if (decoded !== null && !isText) return decoded.length >= 8 && (role || decoded.length <= 64) ? "likely" : "possible";
  const holdsOne =
    /pass|secret|token|key/i.test(text) && /["']?(?:auth|password)["']?\s?[:=]\s?["']?[^\s"']{8}/.test(text);
  const fits = role ? isChosen(text) : isKeyLike(text) || (isPasswordLike(text) && !/[./]/.test(text));
  return fits || (isEncoded && holdsOne) || (isEncoded && /"auths".*"auth":/s.test(text)) ? "likely" : "possible";
}

/** `heading` is the unindented line that git says a hunk stands under. */
export function findInYaml(lines: readonly string[], heading: string): Secret[] {
  const secrets: Secret[] = [];
  const above = entryOf(heading);
  let data = above && DATA.test(above.name) ? dataAt(lines, -1, above) : null;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (data && !/^\s*(?:$|#|\{\{)/.test(line) && indentOf(line) <= data.indent) data = null;
    const entry = entryOf(line);
    if (!entry) continue;
    if (!data && DATA.test(entry.name) && /^\{?$/.test(entry.value)) {
      data = dataAt(lines, index, entry);
      continue;
    }
    const isBlock =
      BLOCK.test(entry.value) || (entry.value === "" && /^\s+[^\s:-][^\s:]*$/.test(lines[index + 1] ?? ""));
    if (!isBlock && !data) continue;
    const name = entry.name === "value" ? unquoted(entryOf(lines[index - 1])?.value ?? "") : entry.name;
    const role = roleOf(name);
    if (!data && !role) continue;
    const first = isBlock ? index + 1 : index;
    while (
      isBlock &&
      index + 1 < lines.length &&
      (!lines[index + 1]?.trim() || indentOf(lines[index + 1] ?? "") > entry.indent)
    )
      index++;
    const rows = isBlock ? lines.slice(first, index + 1).map((row) => row.trim()) : [unquoted(entry.value)];
    const whole = rows.join("");
    const certainty = data ? certaintyInSecret(name, whole, data) : role?.fits(whole) ? "likely" : "possible";
    if (certainty === "possible") {
      for (const [at, row] of rows.entries()) if (isMaskable(row)) secrets.push(toMask(first + at, row));
    } else if (certainty) {
      const kind = data ? "a Kubernetes Secret's value" : (role?.kind ?? "a credential");
      secrets.push({ index: first, lastIndex: index, values: rows.filter(Boolean), certainty, kind, name });
    }
  }
  return secrets;
}

/** The first line names the columns. */
export function findInTable([header = "", ...rows]: readonly string[]): Secret[] {
  const separator = /[,;\t]/.exec(header)?.[0] ?? ",";
  const cell = new RegExp(`(?:^|${separator})(?:"([^"]*)"|([^${separator}]*))`, "g");
  const cellsOf = (line: string): string[] =>
    Array.from(line.matchAll(cell), ([, quoted, bare]) => (quoted ?? bare ?? "").trim());
  const columns = cellsOf(header.slice(0, MAX_LINE)).flatMap((name, at) => {
    const role = roleOf(name);
    return role ? [{ name, at, role }] : [];
  });
  if (columns.length === 0) return [];
  return rows.flatMap((row, above) => {
    const cells = cellsOf(row);
    return columns.flatMap(({ name, at, role }): Secret[] => {
      const value = cells[at] ?? "";
      const secret = toMask(above + 1, value);
      if (role.fits(value)) return [{ ...secret, certainty: "likely", kind: role.kind, name }];
      return role.mayFit(value) ? [secret] : [];
    });
  });
}
