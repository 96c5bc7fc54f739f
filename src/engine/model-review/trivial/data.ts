import type { ChangedFile, Excerpt } from "../../ingest/changed-file.ts";
import type { Side } from "../../ingest/diff/types.ts";
import { type ManifestReader, manifestAt } from "../../rules/security/dependencies.ts";
import { namesCode } from "./claims.ts";
import { isInertKey, isInertValue } from "./values.ts";

const SETTINGS = /\.(json[c5]?|ya?ml|toml|ini|cfg|properties)$|(^|\/)VERSION(\.txt)?$/i;
/** Keys of Kubernetes, CloudFormation, IAM, Compose and CI files, whatever these are called. */
const INFRASTRUCTURE =
  /^[\s"-]*(apiVersion|kind|spec|containers|replicas|AWSTemplateFormatVersion|Resources?|Statement|Effect|Action|Principal|services|stages|runs-on)"?\s*:/;
const VERSION = /^["'\s^~=<>v]*\d[\w.+*-]*["']?$/;
const OWN_VERSION = /^\s*("?version"?\s*[:=]\s*["']?\d[\w.+-]*["']?,?|<[vV]ersion>\d[\w.+-]*<\/[vV]ersion>)\s*$/;
const COMMENT = /^\s*(#|;|\/\/)/;
/** A key with a scalar or with nothing, an item of a list, or a bracket. No anchor, tag, block or inline table. */
const PLAIN_LINE = /^(- )?(["']?[\w. /@-]+["']? ?[:=] *)?("[^"]*"|'[^']*'|[^"'&*!>{}[\]]*|[{}[\]]),?$/;
const MAX_LINE_LENGTH = 300;
const SIDES = ["old", "new"] as const;

/** Each changed line of a file that is not code holds a plain value, under keys that run and guard nothing. */
export function changesOnlyValues(file: ChangedFile): boolean {
  const manifest = manifestAt(file.path);
  if (manifest) return changesOnlyVersions(file, manifest);
  if (!SETTINGS.test(file.path)) return false;
  return SIDES.every((side) => file.excerpts(side).every((excerpt) => holdsOnlyValues(excerpt, file, side)));
}

function changesOnlyVersions(file: ChangedFile, manifest: ManifestReader): boolean {
  const namesOn = (side: Side): string | null => {
    const dependencies = file.excerpts(side).flatMap((excerpt) => manifest.read(excerpt));
    const versioned = dependencies.filter(({ name, spec }) => VERSION.test(spec) && isInertKey(name));
    const lines = new Set(versioned.map(({ line }) => line));
    const isPlain = [...file.changedLines(side)].every(([line, text]) => lines.has(line) || OWN_VERSION.test(text));
    return isPlain ? dependencies.map(({ name }) => name).join("\n") : null;
  };
  const before = namesOn("old");
  return before !== null && before === namesOn("new");
}

function holdsOnlyValues({ lines, firstLine, section }: Excerpt, file: ChangedFile, side: Side): boolean {
  if ([section, ...lines].some((text) => INFRASTRUCTURE.test(text))) return false;
  // The keys above the current line. Git's section is the nearest unindented line before a hunk.
  const above = [{ depth: -1, isInert: isInertKey(section) }];
  for (const [at, text] of lines.entries()) {
    const line = text.trim();
    if (line === "") continue;
    const isChanged = side === "new" ? file.isAdded(firstLine + at) : file.isRemoved(firstLine + at);
    if (COMMENT.test(text)) {
      if (isChanged && namesCode(line)) return false;
      continue;
    }
    // A table's header stands above unindented keys, and a list's items below a key that is indented as they are.
    const depth = /^\[.+\]$/.test(text) ? -0.5 : text.length - text.trimStart().length + (line[0] === "-" ? 0.5 : 0);
    while ((above.at(-1)?.depth ?? -1) >= depth) above.pop();
    const isInert = above.at(-1)?.isInert === true && isInertKey(line.split(/[:=]/, 1)[0] ?? "");
    if (isChanged && !(isInert && line.length <= MAX_LINE_LENGTH && PLAIN_LINE.test(line) && isInertValue(line)))
      return false;
    above.push({ depth, isInert });
  }
  return true;
}
