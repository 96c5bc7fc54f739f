import { findClone, submissionOf } from "../eval/clones.ts";
import { CommandError } from "../eval/command.ts";
import { CHARACTERS_PER_TOKEN, prefixTokens, SimulatedCache } from "../eval/estimate.ts";
import { nameOf, readLabels } from "../eval/labels.ts";
import { partOf } from "../eval/request-text.ts";
import { freshServices } from "../eval/services.ts";
import { dollars, percent, table } from "../eval/table.ts";
import { DEFAULT_MODEL } from "../src/adapters/models/index.ts";
import { priceOf } from "../src/adapters/models/prices.ts";
import { SPECIALIST_NAMES } from "../src/contract/vocabulary.ts";
import { pricedUsage, promptTokens } from "../src/engine/model-review/usage.ts";
import { DEFAULT_OPTIONS } from "../src/engine/options.ts";
import { review } from "../src/engine/pipeline.ts";
import { sum } from "../src/shared/collections.ts";
import { identifiersIn } from "../src/shared/wording.ts";
import { median, show } from "./measure.ts";

const BAR_CENTS = 50;
const LINES_READ = 80;
const TOOL_TURN_OUTPUT_TOKENS = 600;
const ANSWER_OUTPUT_TOKENS = 1200;
const CLAIMS = 6;
const MIN_QUOTE_LENGTH = 20;

const OPTIONS = { ...DEFAULT_OPTIONS, depth: "standard" };

const ASSUMPTIONS = `The real pipeline at depth standard with its cap of $${OPTIONS.maxCostUsd}, against a scripted model. It assumes:
  - ${CHARACTERS_PER_TOKEN} characters a token, the list prices of ${DEFAULT_MODEL}, and a prompt cache that starts empty;
  - where tools are offered, one round of two calls: read_file of ${LINES_READ} lines, and search for a changed symbol;
  - ${TOOL_TURN_OUTPUT_TOKENS} output tokens for a tool turn, sent back as input, and ${ANSWER_OUTPUT_TOKENS} for an answer, thinking included;
  - ${CLAIMS} claims for each pull request, at most one from a conversation, which go to the verifier.
A real model may take more rounds and think for longer.`;

const run = (submission, model) =>
  review(submission, OPTIONS, freshServices(model), { signal: new AbortController().signal }).then(
    ({ report }) => report,
  );

/** What the script looks up and quotes: added lines of reviewed files, and the names of changed symbols. */
async function materialOf(submission) {
  const { files, impact } = await run(submission, null);
  const lines = submission.diff.files
    .filter(({ path }) => files.some((file) => file.path === path && !file.skipped))
    .flatMap(({ path, hunks }) =>
      hunks
        .flatMap((hunk) => hunk.lines)
        .filter(({ kind, text }) => kind === "added" && text.trim().length >= MIN_QUOTE_LENGTH)
        .map(({ newLine, text }) => ({ file: path, line: newLine, quote: text.trim() })),
    );
  return { lines, names: impact.symbols.map(({ name }) => name) };
}

/** Each specialist takes another of the items, evenly spread. */
function pick(items, part) {
  const at = Math.max(0, SPECIALIST_NAMES.indexOf(part));
  return items[Math.floor((items.length * at) / SPECIALIST_NAMES.length)];
}

function toolTurn({ file, line, quote }, name, outputTokens) {
  const from = Math.max(1, line - LINES_READ / 2);
  const [longestWord] = identifiersIn(quote).sort((a, b) => b.length - a.length);
  const calls = [
    { id: "read", name: "read_file", input: { path: file, from, to: from + LINES_READ - 1 } },
    { id: "search", name: "search", input: { text: name ?? longestWord, under: "" } },
  ];
  const uses = calls.map((call) => ({ type: "tool_use", ...call }));
  const thinking = "x".repeat(Math.max(0, outputTokens * CHARACTERS_PER_TOKEN - JSON.stringify(uses).length));
  return { status: "paused", said: [{ type: "thinking", thinking, signature: "" }, ...uses], calls };
}

/** Its texts are about as long as the schema asks for, because the verifier is sent them. */
function claimOn(place, area) {
  return {
    ...place,
    removed: false,
    title: `A scripted ${area} fault on line ${place.line} of this file`,
    detail: "This sentence stands for what goes wrong here, and for the input or state that brings it about. ".repeat(
      3,
    ),
    support: [],
    suggested_fix: "This sentence stands for the change that would put the fault right.",
    replacement: "",
    quick_check: "",
    convention: "",
    area,
    kind: "fault",
    severity: "Medium",
    effort: "S",
    confidence: 80,
  };
}

function scriptedModel({ lines, names }, outputFactor) {
  const cache = new SimulatedCache();
  const tally = { calls: 0, claims: 0, verifierCalls: 0, failedLookups: [], prefixes: new Map() };

  async function ask(request) {
    const part = partOf(request);
    const prompt = cache.bill(request);
    request.onStart?.(promptTokens(prompt));
    tally.calls++;
    if (part === "verifier") tally.verifierCalls++;
    tally.prefixes.set(request.context, prefixTokens(request));
    tally.failedLookups.push(...request.history.flatMap(({ results }) => results.filter(({ isError }) => isError)));
    const spent = (output) => ({
      usage: pricedUsage(priceOf(DEFAULT_MODEL), { ...prompt, output }),
      isCutShort: false,
    });

    const inView = lines.filter(({ quote }) => request.context.includes(quote));
    const place = pick(inView, part);
    if (place && request.toolUse === "expected" && request.history.length === 0) {
      const output = TOOL_TURN_OUTPUT_TOKENS * outputFactor;
      return { ...toolTurn(place, pick(names, part), output), ...spent(output) };
    }
    const findings = place && SPECIALIST_NAMES.includes(part) && tally.claims < CLAIMS ? [claimOn(place, part)] : [];
    tally.claims += findings.length;
    const reply = request.reply.parse({ findings, explanation: ["A scripted explanation."] });
    return { status: "done", reply, ...spent(ANSWER_OUTPUT_TOKENS * outputFactor) };
  }

  return { name: DEFAULT_MODEL, price: priceOf(DEFAULT_MODEL), ask, tally };
}

/** A review that did less than the assumptions say would flatter the figure, so it is refused or marked. */
async function measure(name, submission, material, outputFactor) {
  const model = scriptedModel(material, outputFactor);
  const { usage, specialists } = await run(submission, model);
  const { failedLookups, claims, verifierCalls } = model.tally;
  if (failedLookups.length > 0)
    throw new CommandError(`A scripted look-up failed in ${name}: ${failedLookups[0].text}`);
  if (claims > 0 && verifierCalls === 0) throw new CommandError(`No scripted claim reached the verifier in ${name}.`);
  const stopped = specialists.find(({ model }) => model === "failed" || model === "timed_out");
  if (stopped) console.log(`  In ${name}, ${stopped.name} did not finish: ${stopped.reason}`);
  return { ...usage, ...model.tally };
}

export async function benchCost(labels, clones) {
  const located = readLabels(labels).map((pull) => ({ pull, clone: findClone(clones, pull) }));
  console.log(`${ASSUMPTIONS}\n`);
  const results = [];
  for (const { pull, clone } of located) {
    const name = nameOf(pull);
    const submission = await submissionOf(clone, pull);
    const material = await materialOf(submission);
    const usual = await measure(name, submission, material, 1);
    results.push({ name, ...usual, doubled: (await measure(name, submission, material, 2)).cost_usd });
  }
  console.log(
    table([
      ["", "groups", "calls", "claims", "prefix", "input", "from cache", "output", "cost", "output × 2"],
      ...results.map((one) => [
        one.name,
        one.prefixes.size,
        one.calls,
        one.claims,
        sum([...one.prefixes.values()], (tokens) => tokens),
        one.input_tokens,
        percent(one.input_tokens === 0 ? null : one.cached_tokens / one.input_tokens),
        one.output_tokens,
        dollars(one.cost_usd),
        dollars(one.doubled),
      ]),
    ]),
    "\n",
  );
  show("Median cost of a review", 100 * median(results.map(({ cost_usd }) => cost_usd)), "cents", BAR_CENTS);
  show("The same, with output doubled", 100 * median(results.map(({ doubled }) => doubled)), "cents");
}
