/** The figures that have bars, each beside that of release 0.1 in the same run. */
import { loadavg } from "node:os";
import { git, usualCommit } from "../../eval/git.ts";
import { bytesToServer, coldAndWarm, secondOverMcp } from "./command.ts";
import { usualDiff, withRepository } from "./service.ts";
import { buildCommandIn, earlierRelease, workingCopy } from "./setup.ts";

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const kilobytes = (bytes) => `${Math.round(bytes / 1024).toLocaleString("en")} KB`;

function print(name, ...cells) {
  console.log(`  ${name.padEnd(44)}${cells.map((cell) => cell.padStart(12)).join("")}`);
}

/** The bars are ratios, so that they hold on any machine. They were set for google-gemini/gemini-cli. */
export async function benchTable(clone, { hasBars }) {
  const earlier = earlierRelease();
  const checkouts = earlier ? [".", earlier] : ["."];
  const commit = await usualCommit(clone);
  const folder = workingCopy(clone, commit.id);
  const commands = checkouts.map(buildCommandIn);
  // Until the index is written again, git reads every file that was checked out in the same second as it.
  git(folder, ["update-index", "-q", "--refresh", "--force-write-index"]);
  function row(name, now, before, bar, shown = seconds) {
    const isMissed = hasBars && now / before > bar;
    if (isMissed) process.exitCode = 1;
    const verdict = !before || !bar || !hasBars ? [] : [bar.toFixed(2), isMissed ? "MISSED" : "holds"];
    print(name, before ? shown(before) : "", shown(now), before ? (now / before).toFixed(2) : "", ...verdict);
  }

  console.log(`Commit ${commit.id.slice(0, 8)} of ${clone}: ${commit.files} files`);
  print("", "release 0.1", "now", "ratio", ...(hasBars ? ["bar"] : []));
  const [now, before] = await coldAndWarm(commands, folder, [], { rounds: 5, warmRuns: 2 });
  row("the command, cold", now.cold, before?.cold, 1.5 / 2.9);
  row("  warm", now.warm, before?.warm, 0.7 / 2.4);
  const mcp = await secondOverMcp(commands[0], folder, 3);
  row("a second review over MCP, to a warm command", mcp.second, before?.warm, 0.3 / 2.4);
  row("  the tenth", mcp.tenth, before?.warm);
  const [whole, wholeBefore] = await coldAndWarm(commands, folder, ["--graph", "build"], { rounds: 1, warmRuns: 3 });
  row("the command with --graph build, cold", whole.cold, wholeBefore?.cold, 10 / 25);
  row("  warm", whole.warm, wholeBefore?.warm, 2 / 7.4);
  const { first, second } = await bytesToServer(commands[0], folder);
  row("sent for a second review, to the first", second.bytes, first.bytes, 0.05, kilobytes);
  row("  their times", second.ms, first.ms);

  const [diff, diffBefore] = await usualDiff(checkouts);
  row("the service: a diff of 200 lines", diff, diffBefore, 1.25, (ms) => `${ms.toFixed(1)} ms`);
  const focused = await withRepository(checkouts, commit, "auto", 5);
  row("  with the repository, cold", focused.times[0].cold, focused.times[1]?.cold, 1.25);
  row("  warm", focused.times[0].warm, focused.times[1]?.warm, 1.25);
  const { floor, times } = await withRepository(checkouts, commit, "build", 3);
  const multiple = (ms) => `${(ms / floor).toFixed(1)} ×`;
  row("  its whole graph, cold", times[0].cold, times[1]?.cold, 60 / 79, multiple);
  row("  warm", times[0].warm, times[1]?.warm, 6 / 12, multiple);
  console.log(
    `  1 × is unzipping and hashing, ${floor.toFixed(0)} ms. The load average was ${loadavg()[1].toFixed(1)}, of which 1 to 2 is this benchmark.`,
  );
}
