// Reviews labelled pull requests, and scores the findings against their labels.
//
// Usage: npm run eval -- LABELS.jsonl CLONES [options]
//
//   LABELS.jsonl       a pull request on each line, in the format of labels.ts
//   CLONES             a folder of clones, as owner/name, owner+name or name, each perhaps with /repo or .git
//   --only A,B         just these, each as owner/name#12, name#12 or 12
//   --depth NAME       quick, standard (the default) or deep
//   --variants A,B     of full, no-graph and no-verifier; by default all
//   --recordings DIR   outside the repository, and for one run at a time; by default ~/.cache/deep-review/eval
//   --model NAME       the model that reviews and judges
//   --live             ask the API, with the ANTHROPIC_* key and URL, or else OPENAI_*, from .dev.vars
//   --env-file FILE    read those two from this file instead
//   --details          print each match, miss, unmatched finding and dropped claim
//   --no-judge         only run the reviews
//
// Replies are kept under the hash of their request, so a second run asks only for what has changed. Without --live,
// requests are written to DIR/review and DIR/judge, and the run waits for reply files, as the README.md in each says.
// Only DIR/judge holds labels: whoever answers reviews must not read it. --live ignores offline replies.
import { join } from "node:path";
import { readArguments } from "./arguments.ts";
import { runCommand } from "./command.ts";
import { detailsOf } from "./details.ts";
import { evaluate } from "./evaluate.ts";
import { summaryOf } from "./summary.ts";

await runCommand(async () => {
  const plan = readArguments(process.argv.slice(2));
  if (!plan.live) {
    const lists = ["review", ...(plan.isJudged ? ["judge"] : [])].map((one) =>
      join(plan.recordings, one, "pending.txt"),
    );
    console.error(`Requests that wait for a reply are listed in ${lists.join(" and ")}.`);
  }
  const results = await evaluate(plan, console.error);
  if (plan.showsDetails) console.log(`${detailsOf(results, plan.isJudged)}\n`);
  console.log(summaryOf(results, plan));
});
