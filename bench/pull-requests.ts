import { isDeepStrictEqual } from "node:util";
import { usualCommit } from "../eval/git.ts";
import { startGitHub } from "../test/support/github.ts";
import { startServer } from "../test/support/server.ts";
import { fetchOk, show, timed } from "./measure.ts";

/** About what a request to GitHub takes. */
const LATENCY_MS = 100;

/** Each clone's usual commit, reviewed once as a pull request and once as an upload. */
export async function benchPullRequests(clones) {
  const github = await startGitHub();
  const server = await startServer("workerd", { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token });
  github.intercept = () => new Promise((resolve) => setTimeout(resolve, LATENCY_MS));
  const review = async (body) =>
    JSON.parse(await fetchOk(`${server.url}/v1/reviews?format=json`, { method: "POST", body }));
  try {
    for (const [at, spec] of clones.entries()) {
      const [clone, revision] = spec.split("@");
      const { id, diff, archive } = await usualCommit(clone, revision);
      const pull = github
        .addRepository(`bench/clone${at}`, {}, { from: { clone, commit: `${id}^` } })
        .openPull({ head: id });
      const form = new FormData();
      form.append("diff", new Blob([diff]));
      form.append("archive", new Blob([archive]));
      form.append("title", pull.title);
      const uploaded = await review(form);
      Object.assign(github, { mostAtOnce: 0, requests: [] });
      const { ms, result } = await timed(() => review(JSON.stringify({ pr: pull.ref })));
      const strangers = (a, b) =>
        a.findings.filter((one) => !b.findings.some((other) => isDeepStrictEqual(one, other))).length;
      console.log(`${clone} at ${id.slice(0, 8)}: ${result.files.length} files, ${result.findings.length} findings`);
      show("findings that differ from the upload's", strangers(result, uploaded) + strangers(uploaded, result), "", 0);
      show("requests to GitHub", github.requests.length, "", 20);
      show("  of which at once", github.mostAtOnce, "");
      show(`time, at ${LATENCY_MS} ms a request`, ms, "ms");
    }
  } finally {
    await Promise.all([server.stop(), github.stop()]);
  }
}
