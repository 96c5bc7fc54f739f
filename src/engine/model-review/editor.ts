/** Shows one reader all that stands, to join what is one fault and to say what the author should hear first. */

import * as z from "zod";
import type { Finding } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { shortened } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";
import { type EditedFault, MAX_LEADING, mayLead, weightOf } from "../synthesis/lead.ts";
import { editorPrompt } from "./briefs.ts";
import { intentOf } from "./context.ts";
import { converse, sharedPrefixOf } from "./conversation.ts";
import type { GroupContext } from "./group-reading.ts";
import { oneLine, quoted, section } from "./quoting.ts";

const MAX_FINDINGS = 60;
const MAX_EVIDENCE = 6;
const LINES_AROUND = 4;
const MAX_CONSEQUENCE_LENGTH = 400;

const editorReplySchema = z.object({
  faults: z
    .array(
      z.object({
        findings: z
          .array(z.string())
          .describe("The ids of all findings that are this one fault, the best worded first."),
        consequence: z.string().describe("Only for a rule's finding that leads: what goes wrong here. Else empty."),
        leads: z.boolean(),
      }),
    )
    .default([])
    .describe("The most pressing first."),
  summary: z.string().default("").describe("Only if you are shown several parts: what the whole change does."),
});

export interface Edited {
  faults: EditedFault[];
  summary: string;
  /** Why the editor gave no answer, if it was asked. */
  failure: string | null;
}

export const UNEDITED: Edited = { faults: [], summary: "", failure: null };

/** No model has read a rule's finding against its code, so it comes with the lines around it. */
function codeAround({ file: path, line, side }: Finding, change: Change): string[] {
  const file = change.file(path);
  if (!file || change.holdsCredentials(path)) return [];
  const numbers = Array.from({ length: 2 * LINES_AROUND + 1 }, (_, at) => line - LINES_AROUND + at);
  const texts = change.mask(numbers.map((one) => file.lineAt(one, side) ?? "").join("\n")).split("\n");
  return numbers.flatMap((one, at) => (texts[at]?.trim() ? [`  ${one} ${oneLine(texts[at], 240)}`] : []));
}

function statementOf(finding: Finding, change: Change): string {
  const { id, origin, severity, file, line, title, detail, evidence, verification } = finding;
  const isRules = origin !== "model";
  return [
    `${id} at ${quoted(file)}:${line}, ${severity}, by ${isRules ? "a rule" : "a reader"}: ${quoted(`${title}. ${detail}`, 1500)}`,
    ...evidence.slice(0, MAX_EVIDENCE).map((one) => `  ${quoted(one.file)}:${one.line} ${quoted(one.quote)}`),
    ...(verification ? [`  Upheld: ${quoted(verification.reason)}`] : codeAround(finding, change)),
  ].join("\n");
}

/** `parts` holds what each group of files was said to do. Nothing is asked where there is nothing to choose. */
export async function askEditor(
  findings: readonly Finding[],
  parts: readonly string[],
  context: GroupContext,
): Promise<Edited> {
  const { change, assets, session, replyCache, deadlineAt, signal } = context;
  const shown = findings
    .filter(mayLead)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MAX_FINDINGS);
  const hasChoice =
    (shown.length > 1 && shown.some(({ origin }) => origin === "model")) ||
    shown.some(({ origin, severity }) => origin !== "model" && isAtLeast(severity, "Medium"));
  if (!hasChoice) return UNEDITED;
  const material = [
    intentOf(change),
    section(
      "What the parts of the change do",
      parts.map((part) => quoted(part)),
    ),
    section(
      "Findings",
      shown.map((one) => statementOf(one, change)),
      "\n\n",
    ),
    "# End of the material",
  ];
  const { system, brief } = editorPrompt(assets, MAX_LEADING);
  const prefix = { tools: [], reply: editorReplySchema, system, context: material.filter(Boolean).join("\n\n") };
  const shared = sharedPrefixOf(prefix, () => {});
  const budgetMs = Math.min(context.budgetMs(), deadlineAt - Date.now());
  const assignment = { brief, budgetMs, share: 1, mayLookUp: false };
  const recalled = (await replyCache.recall(shared, [assignment])).get(assignment);
  const conclusion = recalled ?? (await converse(session, shared, assignment, signal));
  if (conclusion.state !== "done") return { ...UNEDITED, failure: conclusion.reason };
  if (!recalled) await replyCache.keep(shared, [[assignment, conclusion]]);
  const fingerprints = new Map(shown.map(({ id, fingerprint }) => [id, fingerprint]));
  const faults = conclusion.reply.faults.map(({ findings: ids, leads, consequence }) => ({
    fingerprints: ids.flatMap((id) => fingerprints.get(id.trim()) ?? []),
    leads,
    consequence: shortened(change.mask(consequence).trim(), MAX_CONSEQUENCE_LENGTH),
  }));
  return { faults, summary: conclusion.reply.summary, failure: null };
}
