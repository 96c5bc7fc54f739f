// Usage: npm run bench [-- CLONE]     With a git clone, it measures reviews of that repository instead.
//        npm run bench -- --cost LABELS.jsonl CLONES     Estimates the model's cost on the evaluation's pull requests.
//        npm run bench -- --pulls CLONE[@COMMIT]…     Compares a review by reference with one by upload.
//        npm run bench -- --page     Measures the web page on diffs of 10,000 lines, in Chromium.
//        npm run bench -- --command CLONE     Times the command on the clone's last commit.
import { cpus } from "node:os";
import { CommandError, runCommand } from "../eval/command.ts";
import { benchCommand } from "./command.ts";
import { benchCost } from "./cost.ts";
import { benchDiff, benchRedisOutage } from "./diff.ts";
import { benchPage } from "./page.ts";
import { benchPullRequests } from "./pull-requests.ts";
import { benchRepository } from "./repository.ts";

const [first, ...rest] = process.argv.slice(2);
if (first === "--cost") {
  await runCommand(async () => {
    if (rest.length !== 2) throw new CommandError("Usage: npm run bench -- --cost LABELS.jsonl CLONES");
    await benchCost(...rest);
  });
} else {
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}. Times are medians.`);
  if (first === "--pulls") {
    await benchPullRequests(rest);
  } else if (first === "--page") {
    await benchPage();
  } else if (first === "--command") {
    await benchCommand(rest[0] ?? ".");
  } else if (first) {
    await benchRepository(first);
  } else {
    await benchDiff("workerd");
    await benchDiff("deno");
    await benchRedisOutage();
  }
}
