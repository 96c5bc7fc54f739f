/** The material of one group. Nothing about another group goes in, so that its results outlast a push to the other. */

import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { matchesPath } from "../../shared/globs.ts";
import { splitLines } from "../../shared/text.ts";
import { shortened } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { backgroundOf } from "./background.ts";
import { filesOf, type Group } from "./groups.ts";
import { numberedDiff } from "./numbered-diff.ts";
import { numbered, quoted, section } from "./quoting.ts";
import { relatedCode } from "./related-code.ts";
import type { MaskedFiles } from "./tools/masked-files.ts";

const MAX_INTENT_CHARACTERS = 8000;
export const MAX_CONVENTION_CHARACTERS = 30_000;
const MAX_SURROUNDING_CHARACTERS = 24_000;
const MAX_CONTRACTS = 5;

export interface Sources {
  change: Change;
  graph: ChangeGraph | null;
  files: MaskedFiles;
  /** The pull request's commits, checks and comments, where they go in the prompt. */
  history: string;
}

/** Commit messages change with every push, so they stand in only for a missing title and description. */
function intentOf({ intent, mask }: Change): string {
  const { title, description, commits } = intent;
  const messages =
    title || description ? "" : commits.map(({ subject, body }) => `${subject}\n${body}`.trim()).join("\n\n");
  const parts = Object.entries({ Title: title, Description: description, "Commit messages": messages });
  const stated = parts.flatMap(([name, text]) =>
    text ? [`${name}: ${quoted(mask(text), MAX_INTENT_CHARACTERS)}`] : [],
  );
  return section("What the author says", stated.length > 0 ? stated : ["Nothing. Work out the purpose from the diff."]);
}

function conventionsOf(changed: readonly ChangedFile[], { conventions, config, mask }: Change): string[] {
  const written = conventions.files
    .filter(({ folder }) => folder === "" || changed.some(({ path }) => path.startsWith(`${folder}/`)))
    .map(({ path, text }) =>
      section(`Conventions in ${quoted(mask(path))}`, [
        numbered(splitLines(shortened(mask(text), MAX_CONVENTION_CHARACTERS))),
      ]),
    );
  const wishes = Object.entries(config.instructions)
    .filter(([pattern]) => changed.some(({ path }) => matchesPath(pattern, path)))
    .map(([pattern, text]) => `For ${quoted(mask(pattern))}: ${quoted(mask(text), MAX_INTENT_CHARACTERS)}`);
  return [...written, section("What the project asks reviewers to look for", wishes)];
}

async function contractsOf(changed: readonly ChangedFile[], { change, graph, files }: Sources): Promise<string[]> {
  const names = changed.flatMap(({ path }) => graph?.changesIn(path) ?? []).map(({ symbol }) => symbol.name);
  const paths = [...new Set(names)].map((name) => `outcomes/${name}/contract.md`);
  const found: string[] = [];
  for (const path of paths.filter((one) => change.snapshot?.isKept(one)).slice(0, MAX_CONTRACTS)) {
    const lines = (await files.lines(path))?.slice(0, 100) ?? [];
    found.push(section(`Outcome contract in ${quoted(change.mask(path))}`, [numbered(lines)]));
  }
  return found;
}

/** `known` holds the rules' findings by the id that the prompt gives them. */
export async function contextOf(
  group: Group,
  known: ReadonlyMap<string, Candidate>,
  sources: Sources,
): Promise<string> {
  const { change, graph, files } = sources;
  const changed = filesOf(group);
  const shown = new Map<string, ReadonlySet<number>>();
  const diffs: string[] = [];
  let room = MAX_SURROUNDING_CHARACTERS;
  for (const piece of group) {
    const { file } = piece;
    const diff = numberedDiff(piece, file.whole ? await files.lines(file.path) : null, { change, graph, room });
    room -= Math.max(0, diff.text.length - piece.characters);
    shown.set(file.path, diff.shown);
    diffs.push(diff.text);
  }
  const reported = [...known].map(
    ([id, { file, line, title }]) => `${id} ${quoted(change.mask(`${file}:${line} ${title}`))}`,
  );
  const parts = [
    intentOf(change),
    ...backgroundOf(changed, change),
    sources.history,
    ...conventionsOf(changed, change),
    ...(await contractsOf(changed, sources)),
    section("The diff", diffs, "\n\n"),
    ...(graph ? await relatedCode(changed, { change, graph, files, shown }) : []),
    section("What rules have reported", reported),
    "# End of the material",
  ];
  return parts.filter((part) => part !== "").join("\n\n");
}
