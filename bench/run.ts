// Usage: npm run bench     The table for this repository, then a cold start and a diff on each runtime.
//        npm run bench -- CLONE     The table for a git clone, with the bars that were set for google-gemini/gemini-cli.
//        npm run bench -- --repository CLONE     The service's requests and memory for that repository.
//        npm run bench -- --diff     Only the cold start and the diff.
//        npm run bench -- --cost LABELS.jsonl CLONES     Estimates the model's cost on the evaluation's pull requests.
//        npm run bench -- --pulls CLONE[@COMMIT]…     Compares a review by reference with one by upload.
//        npm run bench -- --page     Measures the web page on diffs of 10,000 lines, in Chromium.
//        npm run bench -- --scaling     Time and memory as the diff and the repository grow.
//        npm run bench -- --list     The list of reviews, at 100 and at 10,000.
//        npm run bench -- --grammars     Memory once the six largest grammars are loaded.
//        npm run bench -- --hostile     Inputs that are built to be slow or large.
//        npm run bench -- --heaviest     Requests that together pass a Worker's memory.
//        npm run bench -- --load [REVIEWS]     Mixed reviews from 32 clients.
import { cpus } from "node:os";
import { CommandError, runCommand } from "../eval/command.ts";
import { benchColdStart } from "./cold-start.ts";
import { benchCost } from "./cost.ts";
import { benchDiff, benchRedisOutage } from "./diff.ts";
import { benchGrammars } from "./grammars.ts";
import { benchHeaviest } from "./heaviest.ts";
import { benchHostile } from "./hostile.ts";
import { benchList } from "./list.ts";
import { benchLoad } from "./load.ts";
import { benchPage } from "./page.ts";
import { benchPullRequests } from "./pull-requests.ts";
import { benchRepository } from "./repository.ts";
import { benchScaling } from "./scaling.ts";
import { benchTable } from "./table/table.ts";

async function benchDiffs(): Promise<void> {
  await benchColdStart();
  await benchDiff("workerd");
  await benchDiff("deno");
  await benchRedisOutage();
}

const BENCHES: Record<string, (rest: string[]) => Promise<void>> = {
  "--cost": async (rest) => {
    if (rest.length !== 2) throw new CommandError("Usage: npm run bench -- --cost LABELS.jsonl CLONES");
    await benchCost(...rest);
  },
  "--pulls": benchPullRequests,
  "--page": benchPage,
  "--repository": ([clone = "."]) => benchRepository(clone),
  "--diff": benchDiffs,
  "--scaling": () => benchScaling(),
  "--grammars": benchGrammars,
  "--list": benchList,
  "--hostile": benchHostile,
  "--heaviest": benchHeaviest,
  "--load": ([reviews = "2000"]) => benchLoad(Number(reviews)),
};

const [first, ...rest] = process.argv.slice(2);
await runCommand(async () => {
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}. Times are medians.`);
  if (first?.startsWith("--")) {
    const bench = BENCHES[first];
    if (!bench) throw new CommandError(`There is no ${first}. There are ${Object.keys(BENCHES).join(", ")}.`);
    await bench(rest);
  } else {
    await benchTable(first ?? ".", { hasBars: first !== undefined });
    if (!first) await benchDiffs();
  }
});
