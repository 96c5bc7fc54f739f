/** The built command as a process, from its start to its end. */
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { git } from "../../eval/git.ts";
import { startRedis } from "../../test/support/redis.ts";
import { median, temporaryFolder, timed } from "../measure.ts";
import { startWorker } from "../worker.ts";

const homes = temporaryFolder();
const newHome = () => ({ PATH: process.env.PATH, HOME: mkdtempSync(join(homes, "home-")), TMPDIR: homes });

async function review(command, cwd, env, flags = []) {
  const words = [command, "--diff", "HEAD~1", "--json", ...flags];
  const { ms, result } = await timed(() =>
    promisify(execFile)(process.execPath, words, { cwd, env, maxBuffer: 1 << 28 }),
  );
  const report = JSON.parse(result.stdout);
  if (report.mode !== "full") throw new Error(`The review was degraded: ${report.gaps.join(" ")}`);
  return { ms, report };
}

function requireSame(one, other) {
  const essence = ({ findings, gaps, impact, architecture }) => ({ findings, gaps, impact, architecture });
  if (!isDeepStrictEqual(essence(one.report), essence(other.report)))
    throw new Error("A warm report differs from the cold one.");
}

/** For each of the commands, which take turns. A cold run has an empty home folder. */
export async function coldAndWarm(commands, folder, flags, { rounds, warmRuns }) {
  const times = commands.map(() => ({ cold: [], warm: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const [at, command] of commands.entries()) {
      const home = newHome();
      const cold = await review(command, folder, home, flags);
      times[at].cold.push(cold.ms);
      for (let run = 0; run < warmRuns; run++) {
        const warm = await review(command, folder, home, flags);
        requireSame(cold, warm);
        times[at].warm.push(warm.ms);
      }
    }
  }
  return times.map(({ cold, warm }) => ({ cold: median(cold), warm: median(warm) }));
}

/** Edits a line inside a function that the last commit changed, in another way each time. */
function editor(folder) {
  const changed = git(folder, ["diff", "--name-only", "--diff-filter=M", "HEAD~1", "HEAD"]).toString().split("\n");
  const path =
    changed.find((one) => /\.(tsx?|js|py|go|java|rs|cs|php|rb)$/.test(one) && !/test|spec/.test(one)) ?? changed[0];
  const line = Number(
    /^@@ .* \+(\d+)/m.exec(
      git(folder, ["diff", "-U0", "HEAD~1", "HEAD", "--", path])
        .toString()
        .split(/(?=^@@)/m)
        .at(-1),
    )[1],
  );
  const text = readFileSync(join(folder, path), "utf8");
  const lines = text.split("\n");
  const at = Math.max(0, line - 1);
  const comment = /\.(py|rb)$/.test(path) ? "#" : "//";
  return {
    path,
    edit: (count) => writeFileSync(join(folder, path), lines.toSpliced(at, 0, `${comment} Edit ${count}`).join("\n")),
    undo: () => writeFileSync(join(folder, path), text),
  };
}

/** The time of the second review in each of several processes. */
export async function secondOverMcp(command, folder, rounds) {
  const { path, edit, undo } = editor(folder);
  const times = { second: [], tenth: [] };
  for (let round = 0; round < rounds; round++) {
    const agent = new Client({ name: "bench", version: "1" });
    await agent.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [command, "mcp"],
        cwd: folder,
        env: newHome(),
        stderr: "ignore",
      }),
    );
    for (let count = 1; count <= 10; count++) {
      edit(count);
      const { ms, result } = await timed(() => agent.callTool({ name: "review", arguments: {} }));
      if (result.isError || /no change/.test(result.structuredContent.summary))
        throw new Error(`The edit to ${path} was not reviewed.`);
      if (count === 2) times.second.push(ms);
      if (count === 10) times.tenth.push(ms);
    }
    await agent.close();
  }
  undo();
  return { second: median(times.second), tenth: median(times.tenth) };
}

/** All that the command sends to the Worker, headers included: for the commit before, and then for the last one. */
export async function bytesToServer(command, folder) {
  const redis = await startRedis();
  const server = await startWorker({
    API_KEYS: "bench",
    UPSTASH_REDIS_REST_URL: redis.url,
    UPSTASH_REDIS_REST_TOKEN: redis.token,
  });
  let sent = 0;
  const counter = createServer((socket) => {
    const onward = connect(Number(new URL(server.url).port), "127.0.0.1");
    socket.on("data", ({ length }) => (sent += length));
    socket
      .on("error", () => onward.destroy())
      .pipe(onward)
      .on("error", () => socket.destroy())
      .pipe(socket);
  }).listen(0, "127.0.0.1");
  await once(counter, "listening");
  const [home, flags] = [
    { ...newHome(), DEEP_REVIEW_KEY: "bench" },
    ["--server", `http://127.0.0.1:${counter.address().port}`],
  ];
  const head = git(folder, ["rev-parse", "HEAD"]).toString().trim();
  const reviewOf = async (commit) => {
    git(folder, ["update-ref", "--no-deref", "HEAD", commit]);
    sent = 0;
    return { ...(await review(command, folder, home, flags)), bytes: sent };
  };
  try {
    const [first, second] = [await reviewOf(`${head}~1`), await reviewOf(head)];
    requireSame(await review(command, folder, newHome()), second);
    return { first, second };
  } finally {
    counter.close();
    await Promise.all([server.stop(), redis.stop()]);
  }
}
