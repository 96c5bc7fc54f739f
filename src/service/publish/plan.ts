/** Decides what to post, given what has been said already. It sends nothing. */

import type { Payload } from "../../contract/answers.ts";
import type { Finding, Patches, Report, Review } from "../../contract/report.ts";
import type { HostName } from "../../contract/vocabulary.ts";
import { isFromModel, isFromTool, specialistOf, toolRuleId } from "../../engine/family.ts";
import { shutsGate } from "../../engine/synthesis/decide.ts";
import { isSameFinding } from "../../engine/synthesis/identity.ts";
import { type Posting, renderComment, renderReviewBody } from "../../render/pull-request.ts";
import { leadingOf } from "../../render/view/findings.ts";
import type { Assets } from "../../shared/assets.ts";
import type { EarlierPosts, OwnThread } from "../ports.ts";
import { marked } from "./markers.ts";

// Where a host takes a comment: on lines that one hunk of the diff shows.

type CommentAnchor = Omit<Payload["comments"][number], "body">;

interface Placed {
  anchor: CommentAnchor;
  /** The anchor is exactly the lines that the finding's replacement is for. */
  takesSuggestion: boolean;
}

const HUNK_HEADER = /^@@ -(\d+),(\d+) \+(\d+),(\d+) @@$/gm;

function place({ file, line, end_line: end, side, replacement }: Finding, patches: Patches): Placed | null {
  const patch = patches.find(({ path }) => path === file)?.patch ?? "";
  const hunks = Array.from(patch.matchAll(HUNK_HEADER), (header) => {
    const [start = 0, count = 0] = header.slice(side === "old" ? 1 : 3).map(Number);
    return { first: start, last: start + count - 1 };
  });
  const anchorAt = (from: number, to: number): CommentAnchor | null => {
    if (!hunks.some(({ first, last }) => first <= from && to <= last)) return null;
    const which = side === "old" ? "LEFT" : "RIGHT";
    return { path: file, line: to, side: which, ...(from < to && { start_line: from, start_side: which }) };
  };
  const suggested = replacement && side === "new" ? anchorAt(replacement.line, replacement.end_line) : null;
  const anchor = suggested ?? anchorAt(line, end) ?? anchorAt(line, line);
  return anchor && { anchor, takesSuggestion: suggested !== null };
}

/** How far above its comment GitLab lets a suggestion reach. */
const MAX_LINES_ABOVE = 100;

/** GitHub replaces the lines that a comment is on. GitLab must be told them, counted from the last. */
function fenceOf({ anchor, takesSuggestion }: Placed, host: HostName | undefined): string | null {
  if (!takesSuggestion) return null;
  if (host !== "gitlab") return "suggestion";
  const above = anchor.line - (anchor.start_line ?? anchor.line);
  return above <= MAX_LINES_ABOVE ? `suggestion:-${above}+0` : null;
}

const MAX_INLINE = 10;
const MAX_BODY_LENGTH = 65_536;
const MAX_REMEMBERED = 1000;
/** Enough of a fingerprint to tell one pull request's findings apart. */
const KEY_LENGTH = 10;

export interface PostingPlan {
  /** Null when there is nothing new to say. */
  payload: Payload | null;
  /** Our open threads whose finding has been fixed. */
  fixed: OwnThread[];
}

export interface PublishMode {
  asVerdict: boolean;
  /** False once the host has refused an anchor. */
  isInline: boolean;
  link?: Posting["link"];
  botName?: Posting["botName"];
}

const keyOf = ({ fingerprint }: { fingerprint: string }): string => fingerprint.slice(0, KEY_LENGTH);
/** Remembered apart, so that a finding is posted again when it comes to shut the gate. */
const keysOf = (finding: Finding): string[] => [keyOf(finding), ...(shutsGate(finding) ? [`${keyOf(finding)}!`] : [])];

export function isAbout({ fingerprint, rule, path, line, isOutdated }: OwnThread, finding: Finding): boolean {
  return isSameFinding({ fingerprint, rule, file: path, line: isOutdated ? null : line }, finding);
}

/** The tool has looked again, none of its results was lost, and this one has not become part of another finding. */
function hasToolLooked({ rule, path }: OwnThread, { tools = [], findings, overall }: Report): boolean {
  const tool = tools.find(({ name }) => rule.startsWith(toolRuleId(name, "")));
  const isMerged = findings.some(
    (one) =>
      one.file === path &&
      one.rule !== rule &&
      one.tools?.some((credit) => toolRuleId(credit.name, credit.rule) === rule),
  );
  return overall.complete && tool?.finished === true && tool.unplaced + tool.left_out === 0 && !isMerged;
}

/** A finding's absence shows a fix only if what found it has looked again. A model's silence also needs changed code. */
function wasLookedFor(thread: OwnThread, { overall, specialists, graph, pull_request: pull }: Report): boolean {
  const ran = specialists.find(({ name }) => name === specialistOf(thread));
  if (!overall.complete || !ran || ran.rules === "off") return false;
  if (isFromModel(thread)) return thread.isOutdated && ran.model !== "off";
  return (graph.scope !== "none" && !pull?.narrowed) || thread.isOutdated;
}

function eventOf({ overall }: Report, { isOwn }: EarlierPosts, { asVerdict }: PublishMode): Payload["event"] {
  return asVerdict && !isOwn && overall.verdict !== "CLOSE" ? overall.verdict : "COMMENT";
}

export function planOf(
  { report, patches }: Review,
  earlier: EarlierPosts,
  mode: PublishMode,
  assets: Assets,
): PostingPlan {
  const { findings, pull_request: pull } = report;
  const open = earlier.threads.filter(({ isResolved }) => !isResolved);
  const fixed = open.filter(
    (thread) =>
      (isFromTool(thread) ? hasToolLooked : wasLookedFor)(thread, report) &&
      !findings.some((one) => isAbout(thread, one)),
  );
  if (earlier.reviews.some(({ id }) => id === report.id)) return { payload: null, fixed };

  const last = earlier.reviews.at(-1);
  const known = new Set(last?.findings);
  // A thread that we resolved was left out of the last list, so a fault that comes back is posted again.
  const standing = earlier.threads.filter((thread) => !thread.isResolved || known.has(keyOf(thread)));
  const isOld = (finding: Finding): boolean =>
    known.has(keyOf(finding))
      ? keysOf(finding).every((key) => known.has(key))
      : standing.some((thread) => isAbout(thread, finding));
  const fresh = findings.filter((finding) => !finding.cleared && !isOld(finding));
  const isThorough = report.overall.complete && !pull?.narrowed;
  const keys = new Set([...findings.flatMap(keysOf), ...(isThorough ? [] : known)]);
  for (const thread of standing)
    if (!fixed.includes(thread) && findings.some((one) => isAbout(thread, one))) keys.add(keyOf(thread));
  const event = eventOf(report, earlier, mode);
  const hasNews =
    fresh.length > 0 || fixed.length > 0 || !report.overall.complete || report.overall.verdict === "CLOSE";
  if (last && !hasNews && event === "COMMENT") return { payload: null, fixed };

  const comments = new Map<Finding, Payload["comments"][number]>();
  for (const finding of mode.isInline ? leadingOf(fresh).filter(({ discussed }) => !discussed) : []) {
    const placed = comments.size < MAX_INLINE && !pull?.unanchorable.includes(finding.file) && place(finding, patches);
    if (!placed) continue;
    const body = marked(
      { v: 1, finding: finding.fingerprint, rule: finding.rule },
      renderComment(finding, fenceOf(placed, pull?.host), assets, mode.link),
    );
    comments.set(finding, { ...placed.anchor, body });
  }
  const head = marked({ v: 1, review: report.id, findings: [...keys].slice(0, MAX_REMEMBERED) }, "");
  const posting: Posting = {
    inline: [...comments.keys()],
    others: fresh.filter((one) => !comments.has(one)),
    fixed: fixed.length,
    isFirst: !last,
    link: mode.link,
    botName: mode.botName,
  };
  const body = head + renderReviewBody(report, posting, MAX_BODY_LENGTH - head.length, assets);
  return { payload: { commit_id: pull?.head_sha ?? "", event, body, comments: [...comments.values()] }, fixed };
}
