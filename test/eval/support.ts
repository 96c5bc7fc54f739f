import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { makeFolder, makeRepository } from "../support/git.ts";

export const LABEL = "The average of an empty basket is not a number";
export const FAULTY_LINE = "return total / prices.length;";

/** A pull request with one labelled fault, in a real clone. */
export function labelledPull() {
  const start = "export function average(prices) {\n  const total = prices.reduce((a, b) => a + b, 0);\n";
  const repository = makeRepository({
    "src/basket.js": `${start}  return prices.length === 0 ? 0 : total / prices.length;\n}\n`,
    "src/till.js": 'import { average } from "./basket.js";\n\nexport function receipt() {\n  return average([]);\n}\n',
  });
  const head = repository.commit({ "src/basket.js": `${start}  ${FAULTY_LINE}\n}\n` });
  const label = (text) => ({ file: "src/basket.js", line: 3, end_line: 3, side: "right", text });
  const pull = {
    repo: "acme/shop",
    pr: 98765,
    base_sha: repository.base,
    head_sha: head,
    labels: [label(LABEL), label("The total is rounded too late")],
    rejected_labels: [label("Reduce is too slow")],
  };
  const folder = makeFolder({ "labels.jsonl": `${JSON.stringify(pull)}\n` });
  symlinkSync(repository.dir, join(folder, "acme+shop"));
  const recordings = join(folder, "recordings");
  return {
    repository,
    pull,
    folder,
    recordings,
    args: [join(folder, "labels.jsonl"), folder, "--recordings", recordings],
  };
}

export function pendingIn(folder) {
  const list = join(folder, "pending.txt");
  return existsSync(list) ? readFileSync(list, "utf8").split("\n").filter(Boolean) : [];
}

export const beside = (requestPath, ending) => requestPath.replace(/request\.md$/, ending);

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export function smallRequest(changes = {}) {
  return {
    tools: [{ name: "search", description: "Finds text.", input: z.object({ text: z.string() }) }],
    reply: z.object({ notes: z.array(z.string()).default([]) }),
    system: "Review the change.",
    context: "c".repeat(3500),
    brief: "# Your part: risk",
    history: [],
    toolUse: "expected",
    effort: "medium",
    maxTokens: 1000,
    patienceMs: 0,
    signal: new AbortController().signal,
    ...changes,
  };
}
