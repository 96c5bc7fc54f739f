/** Does what a comment on a pull request asks, for someone who may push to its repository, and replies. */
import type { Finding } from "../../contract/report.ts";
import { isSameFinding } from "../../engine/synthesis/identity.ts";
import { paragraphs } from "../../render/markdown-text.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { code } from "../../shared/wording.ts";
import { openRepository } from "../access.ts";
import { type Backend, reviewStoreOf, servicesFor } from "../backend.ts";
import { decide } from "../decide.ts";
import { submissionOf } from "../fetch-submission.ts";
import { findingIn } from "../finding-in.ts";
import { graphRoomOf, UNKNOWN_FOOTPRINT } from "../footprint.ts";
import { findReview, type StoredReview } from "../history/stored-review.ts";
import { startForPush } from "../jobs/webhook.ts";
import type { EarlierPosts, OwnThread, Remark } from "../ports.ts";
import { lastPublished } from "../publish/commit-status.ts";
import { marked } from "../publish/markers.ts";
import { isAbout } from "../publish/plan.ts";
import { allowanceOf, checkRate } from "../quota.ts";
import type { ReviewRequest } from "../request.ts";
import { botNameOf, type Command, commandIn } from "./commands.ts";

const QUESTION = { usd: 0.5, ms: 120_000 };

interface Exchange {
  backend: Backend;
  request: ReviewRequest;
  remark: Remark;
  earlier: EarlierPosts;
  /** The thread of ours that the remark is in. */
  thread: OwnThread | undefined;
  isAdmin: boolean;
  signal: AbortSignal;
}

const refusal = (detail: string): Problem => new Problem("not_done", detail);

function helpText(backend: Backend): string {
  const to = (words: string): string => code(`@${botNameOf(backend)} ${words}`);
  return [
    `${to("clear S1: why")} clears a finding, and ${to("reopen S1: why")} takes that back. In a finding's own thread, ${code("clear: why")} is enough.`,
    `Say ${code("false positive: why")} or ${code("not worth it: why")} in place of ${code("clear")}, and its like will stop leading after three times. ${code("accepted risk: why")} teaches nothing.`,
    `${to("review")} reviews the pull request again. Anything else is taken as a question about the code.`,
  ].join("\n\n");
}

/** Ids can shift from one review to the next, so one is read as the last post on the pull request gave it. */
async function findingMeant(
  { backend, request, earlier, thread }: Exchange,
  { report }: StoredReview,
  id?: string,
): Promise<Finding | undefined> {
  const { findings } = report;
  if (id === undefined)
    return (
      findings.find(({ fingerprint }) => fingerprint === thread?.fingerprint) ??
      findings.find((one) => thread && isAbout(thread, one))
    );
  const posted = await findReview(
    reviewStoreOf(backend, request.principal.team),
    earlier.reviews.at(-1)?.id ?? report.id,
  );
  const named = findingIn(posted?.report ?? report, id);
  return (
    findings.find(({ fingerprint }) => fingerprint === named.fingerprint) ??
    findings.find((one) => isSameFinding(named, one))
  );
}

async function rule(exchange: Exchange, command: Command & { action: "clear" | "reopen" }): Promise<string> {
  const { backend, request, remark, earlier, thread, isAdmin } = exchange;
  const { action, finding: id, reason, rationale } = command;
  const { login } = remark.author;
  if (id === undefined && !thread)
    throw refusal(`Say which finding, as in ${code(`@${botNameOf(backend)} ${action} S1: why`)}.`);
  if (rationale === "")
    throw refusal(`Say why, for the audit trail, as in ${code(`${action}: the value is a constant`)}.`);
  const stored = await lastPublished(backend, request.principal, remark, earlier.headSha);
  if (!stored) throw refusal("The newest commit has no published review yet. Say it again once it has.");
  const finding = id?.toLowerCase() === "incomplete" ? null : await findingMeant(exchange, stored, id);
  if (finding === undefined) throw refusal("The newest review no longer has this finding.");
  const isAuthor = (earlier.author ?? login).toLowerCase() === login.toLowerCase();
  if (action === "clear" && finding?.severity === "Critical" && isAuthor && !isAdmin)
    throw refusal(
      "An author cannot clear a Critical finding on their own pull request. Someone else with write access can.",
    );
  const ruling = { action, rationale, reason, login };
  const {
    gate,
    open_findings: open,
    commit_status: status,
  } = await decide(backend, request.principal, stored.report.id, finding?.fingerprint ?? "incomplete", ruling);
  const subject = finding ? `${finding.id} (${finding.title})` : "what the review did not finish";
  const still = open.length > 0 ? `, for ${open.map((one) => one.id).join(", ")}` : "";
  const failure = status && "error" in status ? ` ${status.error}` : "";
  return `${action === "clear" ? "Cleared" : "Reopened"} ${subject}, as ${code(login)} asked. The gate is ${gate}${still}.${failure}`;
}

async function reviewAgain({ backend, remark, earlier: { headSha } }: Exchange): Promise<string> {
  const { host, repo, number } = remark;
  await startForPush(backend, { ...(host && { host }), repo, number, headSha }, `asked:${remark.id}`);
  return `Reviewing ${code(headSha.slice(0, 7))} again. The status will follow, and a post only if there is news.`;
}

async function ask(exchange: Exchange, question: string): Promise<string> {
  const { backend, request, remark, signal } = exchange;
  const { principal, options } = request;
  const { model, ...services } = servicesFor(backend, principal.team);
  if (!model) throw refusal("Answering a question takes a model, and this server has none.");
  const stored = await lastPublished(backend, principal, remark);
  const [id] = /\b[A-Z]\d{1,4}\b/.exec(question) ?? [];
  const finding =
    stored && (await findingMeant(exchange, stored, exchange.thread ? undefined : id).catch(() => undefined));
  const lease = await backend.admission.enter(UNKNOWN_FOOTPRINT, QUESTION.ms, signal);
  try {
    const read = await submissionOf(request, backend, Date.now() + QUESTION.ms, signal, () => undefined);
    const submission = { ...read, graphRoom: graphRoomOf(read, backend.limits.memoryBytes) };
    const allowance = (): ReturnType<typeof allowanceOf> => allowanceOf(backend, principal, QUESTION.usd);
    return await (await import("../../engine/model-review/question.ts")).answerQuestion({
      ...services,
      submission,
      question,
      finding: finding ?? undefined,
      model,
      allowance,
      options: { ...options, deadlineMs: QUESTION.ms },
      signal,
    });
  } finally {
    lease.release();
  }
}

async function replyTo(exchange: Exchange, command: Command): Promise<string> {
  if (command.action === "clear" || command.action === "reopen") return rule(exchange, command);
  if (command.action === "help") return helpText(exchange.backend);
  await checkRate(exchange.backend, exchange.request.principal);
  return command.action === "ask" ? ask(exchange, command.question) : reviewAgain(exchange);
}

/** A stranger gets no answer at all, so that nobody can make the service write. */
export async function answerRemark(
  backend: Backend,
  request: ReviewRequest,
  remark: Remark,
  signal: AbortSignal,
): Promise<void> {
  const command = commandIn(remark, backend);
  const repository = await openRepository(backend, request.principal, remark);
  const rights = await repository.rightsOf(remark.author);
  if (!command || rights === "none") return;
  const earlier = await repository.earlierPosts(remark.number);
  const thread = earlier.threads.find(({ replyId }) => replyId === remark.thread);
  if (!thread && !command.isAddressed) return;
  const exchange = { backend, request, remark, earlier, thread, isAdmin: rights === "admin", signal };
  const text = await replyTo(exchange, command).catch((error: unknown) => asProblem(error).message);
  await repository.reply(remark, marked({ v: 1, reply: remark.id }, paragraphs(text)));
}
