/** `deep-review fix`. The diff goes to standard output, and all else to standard error. */
import { realpathSync } from "node:fs";
import { Unparsable } from "../../../code/syntax/parser.ts";
import type { Report } from "../../../contract/report.ts";
import type { Assets } from "../../../shared/assets.ts";
import { groupBy } from "../../../shared/collections.ts";
import { plural } from "../../../shared/wording.ts";
import type { Arguments } from "../arguments.ts";
import { connectTo, serverOf } from "../connection.ts";
import { messageOf, refusal } from "../failure.ts";
import { findRepository } from "../git/repository.ts";
import { LastReview, openHome } from "../home.ts";
import { TerminalStyle } from "../terminal/style.ts";
import { harmless, oneLine } from "../terminal/text.ts";
import { Applied } from "./applied.ts";
import { type Edit, growthOf, type Mending, mend } from "./mend.ts";
import { chosenOffers, type Offer } from "./offers.ts";
import { linesIn } from "./saved-text.ts";
import { WorkingFile } from "./working-file.ts";

const REVIEW_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

interface FixRun {
  report: Report;
  root: string;
  applied: Applied;
  isDry: boolean;
  assets: Assets;
}

/** With no lines of context, since those may hold a secret. */
function diffOf(path: string, edits: readonly Edit[], { colours }: TerminalStyle): string {
  const lines = [`--- a/${path}`, `+++ b/${path}`].map((line) => colours.bold(oneLine(line)));
  let shift = 0;
  for (const { offer, placed, removed } of edits.toSorted((a, b) => a.placed.line - b.placed.line)) {
    const added = linesIn(placed);
    const start = placed.line + shift - Number(added.length === 0);
    const header = `@@ -${placed.line},${removed.length} +${start},${added.length} @@ ${offer.finding.id} ${offer.finding.rule}`;
    lines.push(
      colours.cyan(oneLine(header)),
      ...removed.map((line) => colours.red(`-${harmless(line)}`)),
      ...added.map((line) => colours.green(`+${harmless(line)}`)),
    );
    shift += growthOf(placed);
  }
  return `${lines.join("\n")}\n`;
}

async function fixFile(path: string, offers: readonly Offer[], run: FixRun): Promise<Omit<Mending, "bytes">> {
  const { report, applied } = run;
  try {
    const file = new WorkingFile(run.root, path);
    const earlier = await applied.to(path, file.bytes);
    const digest = report.files.find((one) => one.path === path)?.text_digest;
    const mending = await mend({ path, bytes: file.bytes, digest, offers, earlier }, run.assets);
    if (run.isDry || mending.edits.length === 0) return mending;
    file.replaceWith(mending.bytes);
    // Without the note, a later `fix` only refuses the file.
    await applied.note(path, mending.bytes, [...earlier, ...mending.edits.map(({ offer }) => offer)]).catch(() => null);
    return mending;
  } catch (error) {
    const why = error instanceof Unparsable ? `its syntax cannot be checked, as ${error.message}` : messageOf(error);
    return { edits: [], left: offers.map((offer) => ({ offer, why })) };
  }
}

function outcomeOf(count: number, hasLeft: boolean, offers: readonly Offer[], isDry: boolean): string {
  const replacements = plural(count, "replacement");
  if (count > 0 && isDry) return `Would apply ${replacements}. Nothing was written.`;
  if (count > 0) return `Applied ${replacements} to the working tree, and staged nothing. Test it, and review again.`;
  if (hasLeft) return "Nothing was applied. Review the working tree again for replacements that fit it.";
  return offers.length > 0
    ? "These replacements have been applied already."
    : "The review has no replacement to apply.";
}

/** Resolves to the exit status: 1 if a replacement was left. */
export async function fix({ words, flags }: Arguments, assets: Assets): Promise<number> {
  const server = serverOf(flags);
  const store = openHome();
  const folder = (await findRepository(process.cwd()))?.git.folder ?? process.cwd();
  const given = words.at(-1)?.match(REVIEW_ID)?.[0];
  const { id, root = folder } = given ? { id: given } : await new LastReview(store, folder, server).newest();
  const report = await (await connectTo(server, { store, assets }, false)).client.get(id);
  if (!report) throw refusal("The review is still running.");
  const offers = chosenOffers(report, given ? words.slice(0, -1) : words);

  const isDry = flags.has("dry-run");
  const run = { report, root: realpathSync(root), applied: new Applied(store, id), isDry, assets };
  const style = new TerminalStyle(process.stdout);
  const notes: string[] = [];
  let count = 0;
  for (const [path, own] of groupBy(offers, ({ finding }) => finding.file)) {
    const { edits, left } = await fixFile(path, own, run);
    if (edits.length > 0) process.stdout.write(diffOf(path, edits, style));
    count += edits.length;
    for (const [why, some] of groupBy(left, (one) => one.why)) {
      const ids = new Set(some.map(({ offer }) => offer.finding.id));
      const place = some.length === 1 ? `${path}:${some[0]?.offer.line}` : path;
      notes.push(`Left ${[...ids].join(", ")} at ${place}: ${why}.`);
    }
  }
  process.stderr.write(`${[...notes, outcomeOf(count, notes.length > 0, offers, isDry)].map(oneLine).join("\n")}\n`);
  return notes.length > 0 ? 1 : 0;
}
