/** Answers a person's question about a change, from its code. The answer decides nothing. */
import * as z from "zod";
import type { Finding } from "../../contract/report.ts";
import type { Assets } from "../../shared/assets.ts";
import { Problem } from "../../shared/problem.ts";
import type { Cache } from "../../shared/store.ts";
import { shortened } from "../../shared/wording.ts";
import { ingest, type Submission } from "../ingest/change.ts";
import { isCredentialFile } from "../ingest/secrets/credential-files.ts";
import type { ReviewOptions } from "../options.ts";
import { maskedModel } from "../outlets.ts";
import { preflight } from "../preflight.ts";
import { ProgressEmitter } from "../progress.ts";
import { RULES } from "../rules/index.ts";
import { questionPrompt, THOROUGHNESS } from "./briefs.ts";
import { contextOf } from "./context.ts";
import { converse, sharedPrefixOf } from "./conversation.ts";
import { filesOf, groupsOf } from "./groups.ts";
import { Ledger, type SpendAllowance } from "./ledger.ts";
import type { Model } from "./model.ts";
import { quoted, section } from "./quoting.ts";
import { Toolbox } from "./tools/index.ts";
import { MaskedFiles } from "./tools/masked-files.ts";

/** Less of the diff than a review gets, since the tools can read the rest. */
const BRIEFLY = { ...THOROUGHNESS.standard, maxTokens: 3000, groupCharacters: 20_000 };
const MAX_ANSWER_LENGTH = 3000;
const MAX_FILES_NAMED = 100;

const answerSchema = z.object({ answer: z.array(z.string()).describe("One to three short paragraphs.") });

export interface Question {
  submission: Submission;
  question: string;
  /** The finding that it is about. */
  finding?: Finding;
  options: ReviewOptions;
  model: Model;
  allowance(): Promise<SpendAllowance>;
  assets: Assets;
  cache: Cache;
  signal: AbortSignal;
}

export async function answerQuestion(asked: Question): Promise<string> {
  const { question, finding, options, assets, cache, signal } = asked;
  const change = await ingest(asked.submission, { language: null, rules: RULES, assets, cache });
  const { graph } = await preflight(change, options, asked, new ProgressEmitter(undefined), signal, {
    files: asked.submission.graphRoom,
  });
  const shown = change.files.filter(
    (file) => !file.skipped && file.diff.hunks.length > 0 && !isCredentialFile(file.diff),
  );
  const groups = groupsOf(shown, new Map(), graph, BRIEFLY.groupCharacters);
  const isMeant = ({ path }: { path: string }): boolean => path === finding?.file || question.includes(path);
  const group = groups.find((one) => filesOf(one).some(isMeant)) ?? groups[0] ?? [];
  const files = new MaskedFiles(change);
  const about =
    finding &&
    `${quoted(finding.file)}:${finding.line}, ${finding.severity}: ${quoted(`${finding.title}. ${finding.detail}`, 1500)}`;
  const context = [
    section("The question", [quoted(change.mask(question), 2000)]),
    section("The finding that it is about", about ? [about] : []),
    section(
      "All changed files",
      change.files.slice(0, MAX_FILES_NAMED).map(({ path }) => quoted(change.mask(path))),
    ),
    await contextOf(group, new Map(), { change, graph, files, history: "" }),
  ];
  const allowance = await asked.allowance();
  const ledger = new Ledger(asked.model.price, allowance.usd);
  const toolbox = new Toolbox({ change, graph, files, signal });
  const model = maskedModel(asked.model, change);
  const session = { model, ledger, toolbox, thoroughness: BRIEFLY, halt: new AbortController(), lostClaims: 0 };
  const { system, brief } = questionPrompt(assets, BRIEFLY.rounds);
  const prefix = { tools: toolbox.specs, reply: answerSchema, system, context: context.filter(Boolean).join("\n\n") };
  const assignment = { brief, budgetMs: options.deadlineMs, share: 1, mayLookUp: true };
  const conclusion = await converse(
    session,
    sharedPrefixOf(prefix, () => {}),
    assignment,
    signal,
  ).finally(() => allowance.settle?.(ledger.spent));
  const answer = conclusion.state === "done" ? change.mask(conclusion.reply.answer.join("\n\n")).trim() : "";
  if (answer !== "") return shortened(answer, MAX_ANSWER_LENGTH);
  const cause = conclusion.state === "done" ? "It said nothing" : (allowance.shortfall ?? conclusion.reason);
  throw new Problem("no_answer", `The model gave no answer. ${cause}.`, 502);
}
