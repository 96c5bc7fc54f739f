/** The smallest conversation that sends what a specialist sends: its instructions, its tools and its reply's schema. */
import type { Assets } from "../../shared/assets.ts";
import type { Cache } from "../../shared/store.ts";
import { ingest } from "../ingest/change.ts";
import { snapshotOfFiles } from "../ingest/snapshot/files.ts";
import { DEFAULT_OPTIONS } from "../options.ts";
import { maskedModel } from "../outlets.ts";
import { preflight } from "../preflight.ts";
import { ProgressEmitter } from "../progress.ts";
import { RULES } from "../rules/index.ts";
import { systemPrompt, THOROUGHNESS } from "./briefs.ts";
import { type Conclusion, converse, sharedPrefixOf } from "./conversation.ts";
import type { Ledger } from "./ledger.ts";
import type { Model } from "./model.ts";
import { replySchema } from "./reply.ts";
import { Toolbox } from "./tools/index.ts";
import { MaskedFiles } from "./tools/masked-files.ts";

const BRIEFLY = { ...THOROUGHNESS.standard, maxTokens: 2000, rounds: 1 };
const BUDGET_MS = 60_000;
const FILES = { "sum.js": "export function sum(a, b) {\n  return a + b;\n}\n" };
const BRIEF =
  "# Your part: trial\n\nThis only tests the connection. Read sum.js with read_file, then answer with no findings.";

export async function tryModel(
  model: Model,
  ledger: Ledger,
  services: { assets: Assets; cache: Cache },
  signal: AbortSignal,
): Promise<Conclusion> {
  const snapshot = await snapshotOfFiles(FILES);
  const submission = { diff: null, snapshot, conventions: null, title: null, description: null };
  const change = await ingest(submission, { language: null, rules: RULES, ...services });
  const { graph } = await preflight(change, DEFAULT_OPTIONS, services, new ProgressEmitter(undefined), signal, {});
  // With a history, the last of the tools is offered too.
  const toolbox = new Toolbox({ change, graph, files: new MaskedFiles(change), signal, history: "None." });
  const halt = new AbortController();
  const session = { model: maskedModel(model, change), ledger, toolbox, thoroughness: BRIEFLY, halt, lostClaims: 0 };
  const system = systemPrompt(services.assets, BRIEFLY.rounds);
  const prefix = { tools: toolbox.specs, reply: replySchema, system, context: "The change adds sum.js." };
  const assignment = { brief: BRIEF, budgetMs: BUDGET_MS, share: 1, mayLookUp: true };
  return converse(
    session,
    sharedPrefixOf(prefix, () => {}),
    assignment,
    signal,
  );
}
