/** Learns from a team's dismissals which findings it does not want to hear first. */
import type { Feedback, Lesson } from "../contract/history.ts";
import type { Report } from "../contract/report.ts";
import { isFromModel, ruleOf } from "../engine/family.ts";
import type { Submission } from "../engine/ingest/change.ts";
import { roleOf } from "../languages/index.ts";
import { groupBy } from "../shared/collections.ts";
import { sha256 } from "../shared/hash.ts";
import { folderOf } from "../shared/paths.ts";
import { Problem } from "../shared/problem.ts";
import type { Records } from "../shared/store.ts";
import { code, shortened } from "../shared/wording.ts";
import type { StoredEntry } from "./history/audit.ts";
import { type Dismissal, noteFeedback, readDismissals, subjectOf, tallyOf } from "./history/feedback.ts";
import { repoAsked, repoOf } from "./history/timeline.ts";
import { type EarlierPosts, nameOf, type PullRef, type Repository } from "./ports.ts";

const DISMISSALS_FOR_A_LESSON = 3;
const MAX_RATIONALE = 300;
const TEACHING: ReadonlyArray<Dismissal["reason"]> = ["false-positive", "not-worth-it", "voted-down"];

/** The deepest folders that hold enough dismissals, so that three in one corner do not quiet the whole repository. */
function byFolder(dismissals: readonly Dismissal[]): Array<[folder: string, own: Dismissal[]]> {
  const above = (path: string): string[] => (path === "" ? [] : [folderOf(path), ...above(folderOf(path))]);
  const folders = [...new Set(dismissals.flatMap(({ file }) => above(file)))].sort((a, b) => b.length - a.length);
  const left = new Set(dismissals);
  return folders.flatMap((folder): Array<[string, Dismissal[]]> => {
    const own = [...left].filter(({ file }) => folder === "" || file.startsWith(`${folder}/`));
    if (own.length < DISMISSALS_FOR_A_LESSON) return [];
    for (const one of own) left.delete(one);
    return [[folder, own]];
  });
}

function configFor(rule: string, folder: string, titles: readonly string[]): string | null {
  const glob = JSON.stringify(folder === "" ? "**" : `${folder}/**`);
  if (ruleOf({ rule })) return `"off": { ${glob}: ["${rule}"] }`;
  return isFromModel({ rule })
    ? `"instructions": { ${glob}: ${JSON.stringify(`Leave alone findings such as: ${titles.join("; ")}`)} }`
    : null;
}

async function lessonsIn(dismissals: readonly Dismissal[]): Promise<Array<{ lesson: Lesson; subjects: string[] }>> {
  const teaching = dismissals.filter(({ reason, isForgotten }) => !isForgotten && TEACHING.includes(reason));
  const kinds = groupBy(teaching, ({ host, rule, file }) => `${host} ${rule} ${roleOf(file)}`);
  const lessons = [...kinds].flatMap(([kind, all]) =>
    byFolder(all).map(async ([folder, own]) => {
      const [{ host, rule, file }] = own as [Dismissal];
      const examples = own.slice(-3).map(({ file, title, rationale }) => ({ file, title, rationale }));
      const id = (await sha256(`${kind} ${folder}`)).slice(0, 10);
      const config = configFor(
        rule,
        folder,
        examples.map(({ title }) => title),
      );
      const lesson = { id, host, rule, role: roleOf(file), folder, dismissals: own.length, examples, config };
      return { lesson, subjects: own.map(({ subject }) => subject) };
    }),
  );
  return Promise.all(lessons);
}

/** None if the store cannot be read: then more findings lead, and nothing else changes. */
export async function lessonsFor(
  records: Records,
  { pullRequest }: Submission,
  changeId: string | null,
): Promise<Lesson[]> {
  const repo = repoOf({ pull_request: pullRequest, change_id: changeId ?? undefined });
  const dismissals = repo ? await readDismissals(records, repo).catch(() => []) : [];
  return (await lessonsIn(dismissals.filter(({ host }) => host === pullRequest?.host))).map(({ lesson }) => lesson);
}

export async function feedbackOn(records: Records, name: string): Promise<Feedback> {
  const asked = repoAsked(name);
  const dismissals = (await readDismissals(records, asked.repo)).filter(({ subject }) => asked.holds(subject));
  const lessons = (await lessonsIn(dismissals)).map(({ lesson }) => lesson);
  return { repo: name.toLowerCase(), rules: await tallyOf(records, asked, dismissals), lessons };
}

export async function forgetLesson(records: Records, name: string, id: string): Promise<void> {
  const { repo } = repoAsked(name);
  const found = (await lessonsIn(await readDismissals(records, repo))).find(({ lesson }) => lesson.id === id);
  if (!found)
    throw new Problem("lesson_not_found", `Your team has no lesson ${code(shortened(id))} for this repository.`, 404);
  await noteFeedback(records, repo, crypto.randomUUID(), { version: 1, kind: "forget", subjects: found.subjects });
}

export async function learnFromDecision(records: Records, report: Report, entry: StoredEntry): Promise<void> {
  const repo = repoOf(report);
  if (!repo || (entry.action !== "clear" && entry.action !== "reopen")) return;
  const { fingerprint, rule, file, title } = entry.finding;
  const subject = subjectOf(report.change_id, fingerprint);
  if (entry.action === "reopen")
    return noteFeedback(records, repo, entry.id, { version: 1, kind: "reopen", subjects: [subject] });
  const said = { reason: entry.reason, rationale: shortened(entry.rationale, MAX_RATIONALE) };
  const host = report.pull_request?.host;
  await noteFeedback(records, repo, entry.id, {
    version: 1,
    kind: "dismiss",
    subject,
    host,
    rule,
    file,
    title,
    ...said,
  });
}

/** No webhook tells of a vote, so they are counted whenever our threads are read. Only a writer's counts. */
export async function learnFromVotes(
  records: Records,
  ref: PullRef,
  repository: Repository,
  { threads }: EarlierPosts,
): Promise<void> {
  const rights = new Map<string, string>();
  for (const { fingerprint, rule, path, votesAgainst } of threads) {
    for (const voter of votesAgainst)
      rights.set(voter.login, rights.get(voter.login) ?? (await repository.rightsOf(voter)));
    if (votesAgainst.every(({ login }) => rights.get(login) === "none")) continue;
    const subject = subjectOf(nameOf(ref).toLowerCase(), fingerprint);
    const vote = {
      subject,
      host: ref.host,
      rule,
      file: path,
      title: rule,
      reason: "voted-down",
      rationale: "Voted down.",
    } as const;
    await noteFeedback(records, ref.repo, `vote ${subject}`, { version: 1, kind: "dismiss", ...vote });
  }
}
