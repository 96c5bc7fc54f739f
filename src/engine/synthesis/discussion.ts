/** Finds where people or other bots have already said what a candidate says. */
import { baseName } from "../../shared/paths.ts";
import type { Candidate, Discussion } from "../candidate.ts";
import { contentOf, type PullRequestComment, type PullRequestContext, type Thread } from "../ingest/pull-request.ts";
import { keywordsOf, overlap } from "./identity.ts";

const NEAR_LINES = 3;
const SAME_WORDS = 0.6;
const MAX_READ_CHARACTERS = 20_000;

function says(text: string, { rule, title, origin }: Candidate): boolean {
  const words = keywordsOf(text.slice(0, MAX_READ_CHARACTERS));
  const holds = (wanted: Set<string>, share: number): boolean =>
    wanted.size > 1 && words.size >= wanted.size && overlap(wanted, words) >= share;
  return (origin !== "model" && holds(keywordsOf(rule), 1)) || holds(keywordsOf(title), SAME_WORDS);
}

export function discussionIn({ comments: [first], isResolved }: Thread): Discussion | undefined {
  return first && { by: first.author, url: first.url, resolved: isResolved };
}

/** A remark on the whole pull request must name the file in the same paragraph. */
function mentions({ body }: PullRequestComment, candidate: Candidate): boolean {
  const name = baseName(candidate.file);
  return (
    body.includes(name) &&
    body.split(/\n\s*\n|\n(?=\s*[-*|])/).some((part) => part.includes(name) && says(part, candidate))
  );
}

export function discussionOf(candidate: Candidate, { threads, reviews }: PullRequestContext): Discussion | undefined {
  const isNear = ({ path, line, isOutdated }: Thread): boolean =>
    path === candidate.file &&
    (line === null || isOutdated || (candidate.line - NEAR_LINES <= line && line <= candidate.endLine + NEAR_LINES));
  // An outdated thread was about other code, and its line says nothing, so it has to match in the finding's own words.
  const matches = (thread: Thread): boolean =>
    isNear(thread) &&
    thread.comments.some(({ body }) => says(body, thread.isOutdated ? { ...candidate, origin: "model" } : candidate));
  const thread = contentOf(threads)?.find(matches);
  if (thread) return discussionIn(thread);
  const remark = contentOf(reviews)?.find((one) => mentions(one, candidate));
  return remark && { by: remark.author, url: remark.url, resolved: false };
}
