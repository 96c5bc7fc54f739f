import * as z from "zod";
import { byText, groupBy, sum } from "../../../shared/collections.ts";
import { baseName } from "../../../shared/paths.ts";
import { plural, wordsOf } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { Snapshot } from "../../ingest/snapshot/snapshot.ts";
import type { MaskedFiles } from "./masked-files.ts";
import { defineTool, type Tool, ToolError } from "./tool.ts";
import { excerpt, MAX_LINE, numbered, rankOf, relativePath, type Writer, withRest } from "./writer.ts";

const MAX_LINES = 200;
/** Holds all those lines unless they average over 150 characters. */
const FILE_ROOM = 30_000;
const MAX_UNSEARCHED = 5;
const MAX_ENTRIES = 200;
const MAX_NEAREST = 5;
const MAX_HITS = 30;
const MAX_TEXT = 200;
/** Past this much text, a search goes by the index of whole words. */
const SCANNED_BYTES = 40_000_000;
/** Each file with a hit has to be masked, which costs far more than scanning it. */
const MASKED_BYTES = 1_500_000;
const ABSENT = "No hit. Every file there was searched, secrets aside, so the text is absent.";
const WORDS = /[\p{L}\p{N}_]+/gu;
/** A word at either end of the text may be part of a longer one in the file. */
const INNER_WORDS = /(?<=[^\p{L}\p{N}_])[\p{L}\p{N}_]+(?=[^\p{L}\p{N}_])/gu;

export interface FileContext {
  change: Change;
  snapshot: Snapshot;
  files: MaskedFiles;
  writer: Writer;
}

/** A warning if files may exist that no tool can see. */
export function partialUpload({ change, snapshot }: FileContext): string[] {
  const isWhole = snapshot.hasAllSource && snapshot.list().some((path) => !change.file(path));
  return isWhole ? [] : ["Only part of the repository was uploaded or kept, so finding nothing proves nothing."];
}

/** What lies directly in a folder, which is empty or ends in `/`: folders first, with their sizes. */
function entriesOf(folder: string, { files, writer }: FileContext): string[] {
  const inside = files.paths.filter((path) => path.startsWith(folder));
  const isFile = (name: string): number => Number(!name.endsWith("/"));
  const entries = [...groupBy(inside, (path) => path.slice(folder.length).replace(/\/.*/s, "/"))];
  const rows = entries
    .sort(([a], [b]) => isFile(a) - isFile(b))
    .slice(0, MAX_ENTRIES)
    .map(([name, { length }]) => writer.quote(name) + (isFile(name) ? "" : ` ${plural(length, "file")}`));
  return withRest(rows, entries.length);
}

export function noSuchPath(path: string, context: FileContext): ToolError {
  const { change, files, writer } = context;
  const changed = change.files.find(({ diff }) => (diff.status === "renamed" ? diff.oldPath : diff.path) === path);
  if (changed?.diff.status === "deleted") return new ToolError("The change deletes that file; see the diff.");
  if (changed?.diff.status === "renamed")
    return new ToolError(`The change renames that file to ${writer.quote(changed.path)}.`);
  const stemOf = (one: string): string =>
    baseName(one)
      .toLowerCase()
      .replace(/(?<=.)\.\w+$/, "");
  const wordsIn = (one: string): Set<string> => new Set(wordsOf(one.replace(/\.\w+$/, "")));
  const [stem, words] = [stemOf(path), wordsIn(path)];
  const nearest = files.paths
    .map((other) => {
      const own = wordsIn(other);
      const shared = [...own].filter((word) => words.has(word)).length;
      return { other, score: Number(stemOf(other) === stem) + shared / (own.size + words.size - shared || 1) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NEAREST)
    .map(({ other }) => writer.quote(other));
  const advice = nearest.length > 0 ? "The nearest paths:" : 'Call read_file on "" to list the top folder.';
  return new ToolError(
    [`No file is at ${writer.quote(path)}. ${advice}`, ...nearest, ...partialUpload(context)].join("\n"),
  );
}

const readFile = defineTool(
  {
    name: "read_file",
    description: `Reads up to ${MAX_LINES} numbered lines of a file as the change leaves it, or lists a folder.`,
    input: z.object({ path: z.string(), from: z.number(), to: z.number() }),
  },
  async (input, context: FileContext) => {
    const { files, writer } = context;
    const path = relativePath(input.path);
    if (!files.paths.includes(path)) {
      const folder = path === "" || path.endsWith("/") ? path : `${path}/`;
      if (!files.paths.some((one) => one.startsWith(folder))) throw noSuchPath(path, context);
      return [`The folder ${writer.quote(folder)} holds:`, ...entriesOf(folder, context)];
    }
    if (context.change.holdsCredentials(path))
      throw new ToolError("Files of that kind hold credentials, and are never shown.");
    const lines = await files.lines(path);
    if (!lines && context.snapshot.isBinary(path)) throw new ToolError("That file exists, and is binary.");
    if (!lines)
      throw new ToolError("That file exists, but its text was not kept. Claim nothing about what it holds or lacks.");
    const size = `The file ${writer.quote(path)} has ${plural(lines.length, "line")}.`;
    if (lines.length === 0) return [size];
    const from = Math.max(1, Math.trunc(input.from));
    const to = Math.min(lines.length, Math.trunc(input.to));
    if (from > to) throw new ToolError(`${size} Ask for a range within them, with from not above to.`);
    const rows = numbered(lines, from, Math.min(to, from + MAX_LINES - 1), FILE_ROOM);
    const last = from + rows.length - 1;
    const isClipped = lines.slice(from - 1, last).some(({ length }) => length > MAX_LINE);
    return [
      size,
      ...rows,
      ...(isClipped ? [`Lines over ${MAX_LINE} characters are cut at "…". A search shows a later part of one.`] : []),
      ...(last < to
        ? [`Stopped after line ${last}. For the rest, call again with from ${last + 1} and to ${to}.`]
        : []),
    ];
  },
);

/** The files that may hold the words, in the order in which their hits are shown. */
async function narrowed(paths: readonly string[], words: readonly string[], snapshot: Snapshot): Promise<string[]> {
  const among = new Set(paths);
  const wanted = [...new Set(words)];
  const held = wanted.length > 0 ? await snapshot.search(wanted, (path) => among.has(path)) : null;
  return paths
    .filter((path) => !held || !snapshot.isKept(path) || held.get(path)?.length === wanted.length)
    .map((path) => ({ path, rank: rankOf(path) }))
    .sort((a, b) => a.rank - b.rank || byText(a.path, b.path))
    .map(({ path }) => path);
}

/** Names the text files that could not be searched, the likeliest to matter first. */
function unsearched(paths: readonly string[], { change, snapshot, writer }: FileContext): string[] {
  const unkept = paths
    .filter((path) => !snapshot.isKept(path) && !snapshot.isBinary(path) && !change.file(path)?.whole)
    .map((path) => ({ path, rank: rankOf(path) }))
    .sort((a, b) => a.rank - b.rank);
  if (unkept.length === 0) return [];
  const names = unkept.slice(0, MAX_UNSEARCHED).map(({ path }) => writer.quote(path));
  const opening = `Not searched, because their text was not kept, so it may be in ${plural(unkept.length, "file")}:`;
  return [opening, ...withRest(names, unkept.length)];
}

// Nothing in the answer, not even whether it stopped early, depends on a match that masking removes.
const search = defineTool(
  {
    name: "search",
    description:
      'Finds the lines holding literal, case-sensitive text (no regex) in paths that start with `under` ("" for all).',
    input: z.object({ text: z.string(), under: z.string() }),
  },
  async ({ text, under }, context: FileContext) => {
    const { files, snapshot, writer } = context;
    if (text.trim() === "" || text.length > MAX_TEXT || /[\r\n]/.test(text))
      throw new ToolError(`Search for a part of one line, of 1 to ${MAX_TEXT} characters.`);
    const prefix = relativePath(under);
    const paths = files.paths.filter((path) => path.startsWith(prefix));
    if (paths.length === 0) throw noSuchPath(prefix, context);
    const sizeOf = (path: string): number => (snapshot.isKept(path) ? (snapshot.size(path) ?? 0) : 0);
    const isByWord = sum(paths, sizeOf) > SCANNED_BYTES;
    const words = text.match(isByWord ? WORDS : INNER_WORDS) ?? [];
    if (isByWord && words.length === 0) throw new ToolError("Add a whole word to the text, or narrow `under`.");

    const rows: string[] = [];
    let total = 0;
    let maskedBytes = 0;
    for (const path of await narrowed(paths, words, snapshot)) {
      const hits = await files.linesHolding(path, text);
      for (const [line, content] of hits.slice(0, MAX_HITS - rows.length))
        rows.push(`${writer.place(path, line)} ${excerpt(content, text)}`);
      total += hits.length;
      if (hits.length > 0) maskedBytes += sizeOf(path);
      if (maskedBytes > MASKED_BYTES) break;
    }
    const mayBePattern = total === 0 && /\\[\w.(]|\.[*+]|\w\|\w/.test(text);
    const unseen = [...unsearched(paths, context), ...partialUpload(context)];
    const noHit = unseen.length > 0 || isByWord ? "No hit in what was searched." : ABSENT;
    return [
      total === 0 ? noHit : `${plural(total, "hit")}:`,
      ...withRest(rows, total),
      ...(maskedBytes > MASKED_BYTES ? ["The search stopped early, so there may be more. Narrow it."] : []),
      ...(mayBePattern ? ["The text is taken literally, not as a regular expression."] : []),
      ...(isByWord ? ["In so many files only whole words are found. Narrow `under` to find parts of words."] : []),
      ...unseen,
    ];
  },
);

export const FILE_TOOLS: readonly Tool<FileContext>[] = [readFile, search];
