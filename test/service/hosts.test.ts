import { describe, expect, test } from "vitest";
import { FAKE_TOKEN } from "../support/diffs.ts";
import { HOSTS } from "../support/hosts.ts";
import { startLinear } from "../support/linear.ts";
import { INJECTED, orders, SAFE, SWALLOWED } from "../support/shop.ts";
import { withHost } from "./team.ts";

const SQL = "sql-injection";
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");

describe.each(HOSTS)("reading and publishing on $name", ({ name, start }) => {
  const rig = withHost(start);
  const review = (pull, more) => rig.call("/v1/reviews", { body: { pr: pull.ref }, ...more });
  const publish = async (pull, fields) =>
    rig.call(`/v1/reviews/${(await review(pull)).id}/publish`, { body: { confirm: true, ...fields } });
  const writes = () =>
    rig.host.standIn.server.requests.filter(({ method, path }) => method !== "GET" && !path.endsWith("/graphql"));

  test("a review has the repository and the context, and posts nothing", async () => {
    const { repo } = rig.host.standIn;
    repo.openPull({ title: "Earlier", edits: orders(SAFE, "await db.refund(req.params.key);") }).merge();
    const { number } = repo.addIssue({ title: "Filter orders", body: "Done when:\n- it filters" });
    const pull = rig.host.open(orders(INJECTED, SWALLOWED), { body: `Closes #${number}` });
    rig.host.failCheck(pull, "unit");
    rig.host.discuss(pull, "Looks fine overall.");
    rig.host.discuss(
      pull,
      "The error is swallowed: this catch block is empty, so a failure is silently dropped.",
      "src/orders.ts",
      8,
    );
    const report = await review(pull);
    expect(report).toMatchObject({ target: pull.ref, mode: "full", overall: { complete: true, gate: "shut" } });
    expect(report.pull_request).toMatchObject({
      url: pull.url,
      head_sha: pull.headSha,
      context: {
        description: { status: "ok" },
        ticket: { title: "Filter orders", acceptance_criteria: ["it filters"] },
        commits: { count: 1 },
        checks: { failed: ["unit"] },
        reviews: { count: 1 },
        threads: { open: 1 },
        similar: { pull_requests: [{ title: "Earlier" }] },
        authorship: { author: "author" },
      },
    });
    expect(report.findings.find(({ rule }) => rule === "swallowed-error").discussed).toMatchObject({ by: "colleague" });
    expect(writes()).toEqual([]);
  });

  test("a Linear id leads to it, and its ticket is the context", async ({ onTestFinished }) => {
    const linear = await startLinear();
    onTestFinished(() => linear.stop());
    rig.serve({ LINEAR_API_KEY: linear.apiKey, LINEAR_API_URL: linear.url });
    const pull = rig.host.open(orders(INJECTED));
    linear.addIssue({ id: "ENG-7", title: "Refunds", pullRequestUrls: [pull.url] });
    expect((await review({ ref: "ENG-7" })).pull_request.context.ticket).toMatchObject({ id: "ENG-7" });
    rig.host.grant("author", "read");
    expect((await review(pull)).pull_request.context.ticket.status).toBe("unavailable");
  });

  test("a secret that a later commit removes is found", async () => {
    const pull = rig.host.open({ "src/key.ts": `export const key = "${FAKE_TOKEN}";\n` });
    pull.push({ "src/key.ts": "export const key = process.env.KEY;\n" });
    const report = await review(pull);
    expect([report.overall.gate, report.overall.complete]).toEqual(["shut", true]);
    expect(rulesOf(report)).toContainEqual(expect.stringContaining("secret"));
  });

  test("a base that has moved is named, and one that holds the change closes it", async () => {
    const pull = rig.host.open(orders(SWALLOWED));
    rig.host.standIn.repo.commit(orders(INJECTED));
    const stale = (await review(pull)).findings.find(({ rule }) => rule === "stale-base");
    expect(stale.detail).toMatch(new RegExp(`1 commit behind.*src/orders.ts.*${name} reports a conflict`));
    rig.host.standIn.repo.commit(orders(SWALLOWED));
    expect((await review(pull)).overall.verdict).toBe("CLOSE");
  });

  test("a patch that the host leaves out is rebuilt, and its finding goes in the summary", async () => {
    Object.assign(rig.host.standIn.server.limits, { patchBytes: 100, diffLines: 1 });
    const pull = rig.host.open({
      ...orders(INJECTED),
      "src/huge.ts": lines(40_000, (at) => `export const number${at} = ${at};`),
    });
    const report = await review(pull);
    expect(report.findings).toContainEqual(expect.objectContaining({ rule: SQL, line: 4 }));
    expect(report.gap_details).toContainEqual(
      expect.objectContaining({
        code: "diff-unread",
        paths: ["src/huge.ts"],
        text: expect.stringContaining(`${name} gave no patch`),
      }),
    );
    await rig.call(`/v1/reviews/${report.id}/publish`, { body: { confirm: true } });
    expect([rig.host.threads(pull), rig.host.posts(pull)]).toEqual([[], [expect.stringContaining("reaches a SQL")]]);
  });

  test("a caller that export-ignore keeps out of the archive is still read", async () => {
    rig.host.standIn.repo.commit({
      ".gitattributes": "/tools export-ignore\n/.gitattributes export-ignore\n",
      "src/sum.ts": "export function sum(a: number) {\n  return a;\n}\n",
      "tools/use.ts": 'import { sum } from "../src/sum.ts";\nconsole.log(sum(1));\n',
    });
    const pull = rig.host.open({ "src/sum.ts": "export function sum(a: number, b: number) {\n  return a + b;\n}\n" });
    expect(rulesOf(await review(pull))).toContain("broken-caller");
  });

  test("findings are posted on their lines once, and a fixed one's thread is resolved", async () => {
    const pull = rig.host.open(orders(INJECTED, SWALLOWED));
    const { id } = await review(pull);
    const dry = await rig.call(`/v1/reviews/${id}/publish`, { body: {} });
    expect([dry.payload.comments.length, writes()]).toEqual([2, []]);
    const twice = [0, 1].map(() => rig.call(`/v1/reviews/${id}/publish`, { body: { confirm: true } }));
    expect((await Promise.all(twice)).map(({ posted }) => posted).sort()).toEqual([false, true]);
    expect([rig.host.places(pull), rig.host.status(pull).state]).toEqual([
      ["src/orders.ts:4", "src/orders.ts:8"],
      "failure",
    ]);

    pull.push(orders(SAFE, SWALLOWED));
    expect((await rig.call(`/v1/reviews/${id}/publish`, { body: { confirm: true } })).code).toBe("head_moved");
    await publish(pull);
    expect(rig.host.threads(pull)).toEqual([`${SQL} resolved`, "swallowed-error"]);
    expect([rig.host.posts(pull).length, rig.host.status(pull).state]).toEqual([2, "success"]);
  });

  test("a verdict approves, but not one's own", async () => {
    const edits = { "README.md": "# Shop\n\nIt lists orders.\n" };
    const [theirs, own] = [rig.host.open(edits), rig.host.open(edits, { author: "reviewer" })];
    await publish(theirs, { as_verdict: true });
    expect((await publish(own, { as_verdict: true })).notes).toEqual([expect.stringContaining("one's own")]);
    expect([theirs, own].map(rig.host.isApproved)).toEqual([true, false]);
  });

  test("a commit stays red while another pull request on it is shut", async () => {
    const [first, second] = [rig.host.open(orders(INJECTED)), rig.host.open({})];
    rig.host.moveTo(second, first.headSha);
    await publish(first);
    const { id } = await review(second);
    await rig.call(`/v1/reviews/${id}/findings/S1/clear`, { body: { rationale: "Only staff can reach it." } });
    const { commit_status: status } = await rig.call(`/v1/reviews/${id}/publish`, { body: { confirm: true } });
    expect(status).toMatchObject({
      state: "failure",
      description: expect.stringContaining(`shut for ${first.ref.slice(-2)}`),
    });
  });

  test("the server's token is only for its team and repositories, and a caller's is used in its place", async () => {
    const pull = rig.host.open(orders(INJECTED));
    const { requests } = rig.host.standIn.server;
    rig.serve({ ALLOWED_REPOS: "elsewhere/*" });
    expect(await review(pull)).toMatchObject({
      code: "repo_not_allowed",
      detail: expect.stringContaining(`X-${name}-Token`),
    });
    rig.serve();
    expect([(await review(pull, { key: "k2" })).code, requests]).toEqual(["repo_not_allowed", []]);
    const token = rig.host.tokenFor("visitor");
    const headers = { [rig.host.tokenHeader]: token };
    expect((await review(pull, { key: "k2", headers })).http).toBe(200);
    expect(new Set(requests.flatMap((one) => one.headers.authorization ?? []))).toEqual(new Set([`Bearer ${token}`]));
    const wrong = await review(pull, { headers: { [rig.host.tokenHeader]: "wrong" } });
    expect(wrong).toMatchObject({ http: 403, code: `${name.toLowerCase()}_token_refused` });
  });
});
