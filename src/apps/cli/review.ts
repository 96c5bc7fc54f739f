/** The command without a subcommand. */

import { readFileSync } from "node:fs";
import { config } from "zod";
import type { LastEvent } from "../../contract/answers.ts";
import type { FormatName } from "../../contract/vocabulary.ts";
import { isConfig } from "../../engine/ingest/conventions/config.ts";
import { readOptions } from "../../service/request-options.ts";
import type { Assets } from "../../shared/assets.ts";
import { decodeText } from "../../shared/text.ts";
import { code, listed } from "../../shared/wording.ts";
import type { ReviewInput, StreamEvent } from "../client/client.ts";
import type { Arguments, Flags } from "./arguments.ts";
import { connectTo, serverOf } from "./connection.ts";
import { messageOf, refusal } from "./failure.ts";
import { API_OPTIONS, FOCUSES } from "./flags.ts";
import { textOfPath } from "./git/files.ts";
import { directoryOf } from "./git/relative-diff.ts";
import { findRepository, type GitRepository, needRepository } from "./git/repository.ts";
import { LastReview, openHome } from "./home.ts";
import { materialOf } from "./material.ts";
import { deliver, destinationOf, isBinaryFormat } from "./output.ts";
import { diffToSend, textsToSend } from "./oversized.ts";
import { pathsFromRoot, workingConfigs } from "./scope.ts";
import { hostsOf, type LocalTarget, narrowingOf, pullRequestOf, targetOf } from "./target.ts";
import type { ProgressLine } from "./terminal/progress.ts";
import { locate, wholeFiles } from "./whole-files.ts";

/** Checked as the service will check them, before anything is read or sent. They go as text, as in a query. */
function optionsOf(flags: Flags): ReviewInput {
  const given = flags.given.flatMap(([name, value = "true"]): Array<[string, string]> => {
    const option = API_OPTIONS.get(name);
    return FOCUSES.includes(name) ? [["focus", name]] : option ? [[option, value]] : [];
  });
  readOptions(given, []);
  const values = (name: string): string =>
    [...new Set(given.flatMap(([one, value]) => (one === name ? value : [])))].join();
  return Object.fromEntries(given.map(([name]) => [name, values(name)]));
}

function textOfFile(flag: string, file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw refusal(`${code(`--${flag}`)} takes a file, which cannot be read. ${messageOf(error)}`);
  }
}

function filesOf(flags: Flags): Pick<ReviewInput, "conventions" | "sarif"> {
  const conventions = flags.text("conventions");
  return {
    conventions: conventions && textOfFile("conventions", conventions),
    sarif: flags.given.flatMap(([name, file]) => (name === "sarif" && file ? [textOfFile(name, file)] : [])),
  };
}

async function scopeOf(args: Arguments, repository: GitRepository | null): Promise<ReviewInput> {
  const paths = narrowingOf(args);
  return {
    paths: paths.length > 0 ? await pathsFromRoot(paths, needRepository(repository, "Narrowing to paths")) : undefined,
    configs: args.flags.has("preview-config")
      ? await workingConfigs(needRepository(repository, "`--preview-config`"))
      : undefined,
  };
}

/** With `needsFiles`, the repository is sent even where nothing has changed. */
export async function contentOf(
  target: Exclude<LocalTarget, { kind: "pull" }>,
  repository: GitRepository | null,
  progress: Pick<ProgressLine, "note">,
  needsFiles = false,
): Promise<ReviewInput> {
  const material = await (target.kind === "paths" ? wholeFiles(target.paths) : materialOf(target, repository));
  const { diff, history, tree, files, changeId, nested = [] } = material;
  const names = (paths: readonly string[]): string => listed(paths.map((path) => code(textOfPath(path))));
  const unread = [...(tree ?? files ?? [])].flatMap(([path, content]) => (content ? [] : [path]));
  if (unread.length > 0) progress.note(`These files are missing from the clone or cannot be read: ${names(unread)}.`);
  if (nested.length > 0) progress.note(`These are repositories of their own, and are left out: ${names(nested)}.`);
  return {
    diff: diff && diffToSend(diff),
    history: history && new Blob([new Uint8Array(history)]),
    repository:
      tree && (diff?.length || needsFiles)
        ? new Map([...tree].map(([path, file]) => [textOfPath(path), file]))
        : undefined,
    files: files && textsToSend(files),
    change_id: changeId,
    // A failure of the command's own git is an error, so its empty diff really is empty.
    allow_empty: target.kind !== "input",
  };
}

async function follow(events: AsyncIterable<StreamEvent>, progress: ProgressLine): Promise<LastEvent> {
  for await (const event of events) {
    if (event.event === "report") return event.data;
    progress.follow(event);
  }
  throw refusal("The review ended without a report.");
}

async function renderingOf(
  { report, rendered, patches = [] }: LastEvent,
  format: FormatName,
  assets: Assets,
): Promise<string | Uint8Array> {
  if (rendered !== undefined) return rendered;
  if (format === "json") return `${JSON.stringify(report)}\n`;
  // An event cannot carry bytes, and a review that was not stored cannot be exported.
  const { FORMATS } = await import("../../render/formats.ts");
  return FORMATS[format].render({ report, patches }, assets);
}

/** Resolves to the exit status. */
export async function runReview(args: Arguments, progress: ProgressLine, assets: Assets): Promise<number> {
  // Compiling a schema repays only when it checks many values.
  config({ jitless: true });
  const { flags } = args;
  const target = targetOf(args);
  const { format, file, showsTerminalReport } = destinationOf(flags);
  const server = serverOf(flags);
  const asked: ReviewInput = {
    ...optionsOf(flags),
    title: flags.text("title"),
    description: flags.text("description"),
    ...filesOf(flags),
    model: flags.has("model") ? "auto" : "off",
    format: format && !isBinaryFormat(format) ? format : "json",
    patches: showsTerminalReport || isBinaryFormat(format),
  };
  progress.say("Collecting the change");
  const store = openHome();
  const finding = findRepository(process.cwd());
  // Git works while the service's code is loaded.
  const [repository, connection, scope, content] = await Promise.all([
    finding,
    connectTo(server, { store, assets }, flags.has("model")),
    finding.then((found) => scopeOf(args, found)),
    finding.then((found) =>
      target.kind === "pull" ? pullRequestOf(target.name, asked.repo, found) : contentOf(target, found, progress),
    ),
  ]);
  if (target.kind === "input" && repository && "diff" in content && content.diff instanceof Blob)
    asked.directory ??= await directoryOf(new Uint8Array(await content.diff.arrayBuffer()), repository);
  const client = connection.withTokens(target.kind === "pull" ? hostsOf(content) : []);
  const last = await follow(client.stream({ ...content, ...scope, ...asked }), progress);
  const { report, patches = [], failed = [] } = last;
  const isStored = report.stored !== "no";
  await new LastReview(store, repository?.git.folder ?? process.cwd(), server)
    .set(isStored ? report.id : null, target.kind === "paths" ? (await locate(target.paths)).root : undefined)
    .catch((error: unknown) => {
      if (isStored) progress.note(`${messageOf(error)} Give a subcommand this review's id: ${report.id}`);
    });

  progress.clear();
  if (showsTerminalReport) {
    const [{ terminalReport }, { TerminalStyle }] = await Promise.all([
      import("./terminal/report.ts"),
      import("./terminal/style.ts"),
    ]);
    process.stdout.write(terminalReport({ report, patches }, new TerminalStyle(process.stdout)));
  }
  if (format) deliver(await renderingOf(last, format, assets), file);
  if (!scope.configs && target.kind !== "paths" && report.files.some(({ path }) => isConfig(path)))
    progress.note("A change to .deep-review.json counts only for later changes. To try it now, add --preview-config.");
  if (file) progress.note(`Wrote ${file}`);
  if (failed.length > 0 && !showsTerminalReport) progress.note(`--fail-on is met: ${failed.join(", ")}.`);
  return failed.length > 0 ? 1 : 0;
}
