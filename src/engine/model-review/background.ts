/** What a pull request's paper trail adds to the prompt. */
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { contentOf, type PullRequestComment, type Thread } from "../ingest/pull-request.ts";
import { covers } from "../synthesis/lessons.ts";
import { quoted, section } from "./quoting.ts";

const MAX_THREADS = 20;
const MAX_LISTED = 15;

function said({ author, body }: PullRequestComment, { mask }: Change, length: number): string {
  return `${quoted(author)} wrote ${quoted(mask(body), length)}`;
}

/** The threads on these files, by the id that the prompt gives them. */
export function threadsOn(files: readonly ChangedFile[], { pullRequest }: Change): Map<string, Thread> {
  const own = (contentOf(pullRequest?.context.threads) ?? []).filter((thread) =>
    files.some(({ path }) => path === thread.path),
  );
  return new Map(own.slice(-MAX_THREADS).map((thread, at) => [`T${at + 1}`, thread]));
}

/** The parts that a push leaves as they are. */
export function backgroundOf(files: readonly ChangedFile[], change: Change): string[] {
  const { pullRequest, mask } = change;
  const ticket = contentOf(pullRequest?.context.ticket);
  const asked = ticket && [
    `${quoted(ticket.id)} ${quoted(mask(ticket.title))}: ${quoted(mask(ticket.description), 4000)}`,
    ...ticket.acceptanceCriteria.slice(0, 2 * MAX_LISTED).map((one) => `Acceptance criterion: ${quoted(mask(one))}`),
  ];
  const threads = [...threadsOn(files, change)].map(([id, { path, line, isResolved, comments }]) => {
    const shown = comments
      .filter((_, at) => at === 0 || at >= comments.length - 2)
      .map((one) => said(one, change, 500));
    return `${id} ${quoted(mask(path))}:${line ?? 1} (${isResolved ? "resolved" : "open"}) ${shown.join("; ")}`;
  });
  const dismissed = change.lessons
    .filter((lesson) => files.some(({ path }) => covers(lesson, path)))
    .flatMap(({ examples }) => examples)
    .slice(0, MAX_LISTED)
    .map(({ file, title, rationale }) => `${quoted(mask(title))} in ${quoted(mask(file))}: ${quoted(mask(rationale))}`);
  return [
    section("The ticket", asked ?? []),
    section("Review threads on these files", threads),
    section("Findings that the team dismissed in earlier changes, and why", dismissed),
  ];
}

/** The parts that any push may alter. Empty outside a pull request. */
export function historyOf(change: Change): string {
  const { pullRequest, mask } = change;
  if (!pullRequest) return "";
  const { commits, checks, reviews, similar, authorship } = pullRequest.context;
  const failed = contentOf(checks)?.filter(({ result }) => result === "failed");
  const lists: Array<[heading: string, rows: string[] | undefined]> = [
    ["Commits", contentOf(commits)?.map(({ subject }) => quoted(mask(subject), 200))],
    ["Failed checks", failed?.map(({ name, summary }) => `${quoted(mask(name))}: ${quoted(mask(summary), 600)}`)],
    ["Earlier reviews and comments", contentOf(reviews)?.map((one) => said(one, change, 500))],
    [
      "Merged pull requests that touched the same files",
      contentOf(similar)?.map(({ number, title }) => `${number} ${quoted(mask(title), 200)}`),
    ],
    [
      "The author",
      contentOf(authorship)?.isFirstContribution ? ["This is their first contribution to the repository."] : [],
    ],
  ];
  return lists
    .map(([heading, rows = []]) => section(heading, rows.slice(-MAX_LISTED)))
    .filter((text) => text !== "")
    .join("\n\n");
}
