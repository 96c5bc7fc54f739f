import { contains } from "../../../code/syntax/shapes.ts";
import { commentsOnLines } from "../../../code/syntax/usage.ts";
import { dialectOf, roleOf } from "../../../languages/index.ts";
import { code } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { isTooling } from "../surroundings.ts";

const ENV_EXAMPLE =
  /(^|[/.])env[\w.-]*\.(example|sample|template|dist|defaults)$|(^|\/)(example|sample)\.env$|\.vars\.example$/i;
/** Set by the system, a runtime or a host, and documented there. */
const STANDARD =
  /^(HOME|PATH|PWD|USER(NAME|PROFILE)?|SHELL|TERM|LANG|TZ|TMP(DIR)?|TEMP|EDITOR|PAGER|CI|DEBUG|PORT|HOST(NAME)?|(LOCAL)?APPDATA|(NO|FORCE)_COLOR|(HTTPS?|NO|ALL)_PROXY|(NODE|RAILS|RACK|APP)_ENV|OUT_DIR|DEV|PROD|MODE|SSR|(XDG|LC|GITHUB|RUNNER|CARGO|RUST|AWS|ASPNETCORE|DOTNET|KUBERNETES|SNAP|FLATPAK|VERCEL|NETLIFY)_\w+)$/;
/** A server hands these to the program with each request. */
const OF_A_REQUEST = /^((HTTP|REMOTE|REQUEST|SCRIPT|CONTENT)_\w+|PATH_INFO|QUERY_STRING|SERVER_(NAME|PROTOCOL))$/;
/** A file of settings lists them for whoever deploys, and a bundler's are for the developer who reads it. */
const LISTS_SETTINGS = /(^|\/)config\/\w+\.\w+$|\.config\.\w+$/;
/** A file with this many older settings shows whether the project documents them. */
const MIN_OLDER = 3;

const isDocumentation = (path: string): boolean => roleOf(path) === "documentation" || ENV_EXAMPLE.test(path);

/** The first added line that reads each variable, and the variables that other lines read. */
function readsIn({ file, parsed }: ChangeContext): { reads: Map<string, number>; older: Set<string> } {
  const reads = new Map<string, number>();
  const older = new Set<string>();
  for (const source of parsed.sources("new")) {
    const pattern = new RegExp(
      `${source.language.style.environmentRead.source}([A-Z][A-Z\\d_]*[A-Z\\d])\\b(?!["']?\\]? *=[^=])`,
      "g",
    );
    for (const { 1: name = "", index } of source.text.matchAll(pattern)) {
      const line = source.lineAt(index);
      if (STANDARD.test(name) || OF_A_REQUEST.test(name) || reads.has(name)) continue;
      if (!file.isAdded(line)) {
        older.add(name);
        continue;
      }
      const isComment = commentsOnLines(source, line, line + 20).some((one) =>
        contains(one, { start: index, end: index }),
      );
      if (!isComment) reads.set(name, line);
    }
  }
  return { reads, older };
}

async function wasKnown(name: string, paths: readonly string[], change: Change): Promise<boolean> {
  const word = new RegExp(`\\b${name}\\b`);
  for (const path of paths) {
    if (!change.file(path) || word.test((await change.oldText(path)) ?? "")) return true;
  }
  return change.files.some((file) => [...file.changedLines("old")].some(([, text]) => word.test(text)));
}

export const undocumentedSetting: ChangeRule = {
  id: "undocumented-setting",
  summary: "The change reads a new environment variable that no document or example env file names.",
  severity: "Low",
  confidence: 80,
  effort: "XS",
  oncePerChange: true,
  source: "universal:undocumented-setting",
  async checkChange(context) {
    const { change } = context;
    const { snapshot } = change;
    if (!snapshot || isTooling(context.file.path) || LISTS_SETTINGS.test(context.file.path)) return [];
    const { reads, older } = readsIn(context);
    if (reads.size === 0) return [];
    // With no documents, or with some left unread, the upload cannot show that a name is missing from them.
    const documents = snapshot.list().filter(isDocumentation);
    if (documents.length === 0 || documents.some((path) => !snapshot.isKept(path))) return [];
    const holders = await snapshot.search(
      [...new Set([...reads.keys(), ...older])],
      (path) => isDocumentation(path) || dialectOf(path) !== null,
    );
    const documented = new Set([...holders].flatMap(([path, words]) => (isDocumentation(path) ? words : [])));
    const omitted = [...older].filter((name) => !documented.has(name));
    if (older.size >= MIN_OLDER && omitted.length > older.size / 2) return [];
    const example = documents.find((path) => ENV_EXAMPLE.test(path));
    const hits = [];
    for (const [name, line] of reads) {
      const paths = [...holders].flatMap(([path, words]) => (words.includes(name) ? [path] : []));
      if (documented.has(name) || (await wasKnown(name, paths, change))) continue;
      hits.push({
        line,
        title: `The new setting ${code(name)} is not documented`,
        detail: `No document or example env file names ${code(name)}, so whoever deploys this must find it in the code.`,
        fix: example && `Add ${code(name)} to ${code(example)}, with what it does and its default.`,
      });
    }
    return hits;
  },
};
