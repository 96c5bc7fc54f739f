import { describe, expect, test } from "vitest";
import { codeBlock, paragraphs, suggestionBlock } from "../../../../src/render/markdown-text.ts";
import { checkBody } from "../../../support/gitlab/notes.ts";
import { INJECTED, orders, SAFE, SWALLOWED } from "../../../support/shop.ts";
import { withGitLab } from "./support.ts";

const rig = withGitLab();
const BOTH = ["sql-injection", "swallowed-error"];
const isThread = ({ method, path }) => method === "POST" && path.endsWith("/discussions");

describe("discussions", () => {
  test("stand on added, removed and unchanged lines, and on ranges, of a renamed file", async () => {
    const text = (...middle) =>
      `${["a", "b", "c", ...middle, "w", "x", "y", "z"].map((one) => one.repeat(30)).join("\n")}\n`;
    rig.project.commit({ "old.txt": text("gone") });
    const pull = rig.host.open({ "old.txt": null, "new.txt": text("1", "2"), "fresh.txt": "a\nb\n" });
    const at = (line, more) => ({ path: "new.txt", line, side: "RIGHT", body: "Here.", ...more });
    const comments = [
      at(4),
      at(4, { side: "LEFT" }),
      at(7),
      at(6, { start_line: 4 }),
      at(2, { path: "fresh.txt", start_line: 1 }),
    ];
    const outcome = await rig.repository.post(pull.number, {
      commit_id: pull.headSha,
      event: "COMMENT",
      body: "All.",
      comments,
    });
    expect(outcome.url).toBe(`${pull.url}#note_${pull.discussions.at(-1).notes[0].id}`);
    const positions = pull.discussions.flatMap(({ position }) => position ?? []);
    expect(
      positions.map((one) => [one.old_path, one.old_line, one.new_line, one.line_range?.start.line_code.slice(40)]),
    ).toEqual([
      ["old.txt", undefined, 4, undefined],
      ["old.txt", 4, undefined, undefined],
      ["old.txt", 6, 7, undefined],
      ["old.txt", 5, 6, "_5_4"],
      ["fresh.txt", undefined, 2, "_0_1"],
    ]);
  });

  test("carry a suggestion in GitLab's fence", async () => {
    const pull = rig.host.open({
      "src/a.test.ts": 'import { test } from "vitest";\ntest.only("adds", () => {\n  expect(1 + 1).toBe(2);\n});\n',
    });
    await rig.publish(await rig.review(pull));
    const [{ position, notes }] = pull.discussions.filter((one) => one.position);
    expect([position.new_line, notes[0].body]).toEqual([
      2,
      expect.stringContaining('```suggestion:-0+0\ntest("adds", () => {\n```'),
    ]);
  });

  test.each([
    ["the first thread", isThread],
    ["the summary", ({ method, path }) => method === "POST" && path.endsWith("/notes")],
  ])("are not repeated when the answer to %s is lost", async (_, isLost) => {
    const pull = rig.host.open(orders(INJECTED, SWALLOWED));
    const report = await rig.review(pull);
    rig.gitlab.intercept = (request) => isLost(request) && "cut";
    expect((await rig.publish(report)).code).toBe("gitlab_unavailable");
    rig.gitlab.intercept = undefined;
    await rig.publish(report);
    expect([rig.host.threads(pull), rig.host.posts(pull).length, rig.host.status(pull).state]).toEqual([
      BOTH,
      1,
      "failure",
    ]);
  });

  test("leave a finding whose place is refused to the summary", async () => {
    const pull = rig.host.open(orders(INJECTED, SWALLOWED));
    rig.gitlab.intercept = (request) =>
      isThread(request) && request.body.position.new_line === 4 && { status: 400, body: { message: "line_code" } };
    expect((await rig.publish(await rig.review(pull))).notes).toEqual([
      expect.stringContaining("refused a comment's place"),
    ]);
    expect([rig.host.threads(pull), rig.host.posts(pull)]).toEqual([
      ["swallowed-error"],
      [expect.stringMatching(/#### .*S1/)],
    ]);
  });

  test("are found again past the first page, and nobody else's marker counts", async () => {
    const pull = rig.host.open(orders(INJECTED));
    const report = await rig.review(pull);
    for (let count = 0; count < 120; count++)
      pull.addDiscussion({ body: `<!-- deep-review {"v":1,"review":"${report.id}","findings":[]} -->` });
    expect([(await rig.publish(report)).posted, (await rig.publish(report)).posted]).toEqual([true, false]);
  });
});

test("text runs no quick action and links nothing", () => {
  const hostile =
    '/merge\n\nSee !1 ~label ~"two words" %m %"v 1" &1 $1 #1 @all a/b!2 [epic:1] *iteration:9\n```\n/close\n```\n/approve';
  expect(() => checkBody(hostile)).toThrow(/quick action/);
  for (const word of ["!1", "~label", "%m", "&1", "$1", "@all", "\\[epic:1]"])
    expect(() => checkBody(word)).toThrow(/link/);
  for (const note of [paragraphs(hostile), codeBlock(hostile), suggestionBlock(hostile, "suggestion:-0+0")])
    checkBody(note);
  expect(codeBlock("a\n/close")).toBe(" ```\n a\n /close\n ```");
  expect(paragraphs("It is 50%, or 5% more.")).toBe("It is 50%, or 5% more.");
});

test("an approval that GitLab refuses is a comment, and a request for changes withdraws ours", async () => {
  const pull = rig.host.open({ "README.md": "# Shop\n\nIt lists orders.\n" });
  const verdict = async () => (await rig.publish(await rig.review(pull), { as_verdict: true })).notes;
  rig.project.mayNotApprove = ["reviewer"];
  expect([await verdict(), rig.host.posts(pull).length]).toEqual([
    [expect.stringContaining("refused the approval")],
    1,
  ]);
  rig.project.mayNotApprove = [];
  expect([await verdict(), await verdict(), rig.host.isApproved(pull)]).toEqual([[], [], true]);
  pull.push(orders(INJECTED));
  expect([await verdict(), rig.host.isApproved(pull)]).toEqual([[expect.stringContaining("withdrawn")], false]);
});

test("a token that may only read is told what publishing needs", async () => {
  rig.serve({ GITLAB_TOKEN: rig.gitlab.accounts.tokenFor("reader", "read_api") });
  const answer = await rig.publish(await rig.review(rig.host.open(orders(INJECTED))));
  expect(answer).toMatchObject({ code: "gitlab_forbidden", detail: expect.stringContaining("`api` and Developer") });
});

describe("the commit status", () => {
  const set = (pull, state, more) =>
    rig.repository.setStatus(pull.number, pull.headSha, { state, context: "deep-review", description: state, ...more });
  const namesIn = ({ jobs }) => jobs.map(({ name }) => name);

  test("passes through every state, and through a conflict", async () => {
    const pull = rig.host.open(orders(INJECTED));
    const conflicts = [{ status: 409 }];
    rig.gitlab.intercept = ({ method }) => method === "POST" && conflicts.pop();
    for (const state of ["pending", "pending", "error", "pending", "failure", "success"]) await set(pull, state);
    const history = await rig.repository.statusesOf(pull.number, pull.headSha);
    expect([history.map(({ state }) => state), conflicts]).toEqual([["success", "failure", "error"], []]);
    await set(pull, "failure", { target_url: `https://review.example/${"a".repeat(255)}` });
    expect(rig.host.status(pull)).toMatchObject({ state: "failure", target_url: undefined });
  });

  test.each(["head", "merge"])(
    "joins the pipeline on refs/merge-requests/1/%s, and never replaces it",
    async (kind) => {
      const pull = rig.host.open(orders(INJECTED));
      const sha = kind === "head" ? pull.headSha : pull.mergeCommit();
      const pipeline = rig.project.addPipeline({
        sha,
        ref: `refs/merge-requests/1/${kind}`,
        jobs: [{ name: "unit", status: "failed" }],
      });
      await set(pull, "success");
      expect([pull.pipeline, namesIn(pipeline)]).toEqual([pipeline, ["unit", "deep-review"]]);
      expect(await rig.repository.statusesOf(pull.number, pull.headSha)).toMatchObject([{ state: "success" }]);
      pull.push(orders(SAFE, SWALLOWED));
      await set(pull, "failure");
      expect(namesIn(pipeline)).toHaveLength(2);
    },
  );

  test("of a fork's change is kept in this project, and on none of its branches", async () => {
    const pull = rig.host.open(orders(INJECTED), { fork: true, branch: "main" });
    rig.project.addPipeline({
      sha: pull.headSha,
      ref: "main",
      projectId: pull.sourceId,
      jobs: [{ name: "unit", status: "failed" }],
    });
    const report = await rig.review(pull);
    await rig.publish(report);
    expect(report.pull_request.context.checks.failed).toEqual(["pipeline"]);
    expect(rig.project.pipelines).toMatchObject([{ ref: "refs/merge-requests/1/head", jobs: [{ status: "failed" }] }]);
  });
});

test("rights follow the role, and a service account has none", async () => {
  const { accounts } = rig.gitlab;
  const roles = ["none", "guest", "reporter", "developer", "maintainer", "owner"];
  Object.assign(rig.project.roles, Object.fromEntries(roles.map((role) => [role, role])));
  accounts.bots.add("helper");
  const rights = [...roles, "helper"].map((login) => rig.repository.rightsOf({ login, id: accounts.user(login).id }));
  expect(await Promise.all(rights)).toEqual(["none", "none", "none", "write", "admin", "admin", "none"]);
});
