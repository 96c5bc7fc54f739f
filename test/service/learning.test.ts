import { describe, expect, test } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { newFile } from "../support/diffs.ts";
import { HOSTS } from "../support/hosts.ts";
import { contextOf, script } from "../support/model-script.ts";
import { reviewChange } from "../support/repository.ts";
import { serviceWith } from "../support/service.ts";
import { INJECTED, SWALLOWED } from "../support/shop.ts";
import { withHost } from "./team.ts";

const DROPPED = "swallowed-error";
const handler = (line) => `const { db } = globalThis;\nexport async function run(req, res) {\n  ${line}\n}\n`;
const of = (report, rule) => report.findings.find((one) => one.rule === rule);

describe.each(HOSTS)("on $name", ({ start }) => {
  const rig = withHost(start);

  test("three dismissals quiet the fourth, but open no gate and teach no other team", async () => {
    for (const [at, reason] of ["false positive", "not worth it", "false positive"].entries()) {
      const { pull, report } = await rig.open({
        [`src/jobs/a${at}.ts`]: handler(SWALLOWED),
        [`src/jobs/b${at}.ts`]: handler(INJECTED),
      });
      expect(of(report, DROPPED).lead).toBe(true);
      for (const rule of [DROPPED, "sql-injection"])
        await rig.say(pull, "maintainer", `${reason}: jobs are retried`, rule);
    }
    const edits = { "src/jobs/more/a.ts": handler(SWALLOWED), "src/jobs/b.ts": handler(INJECTED) };
    const { pull, report } = await rig.open(edits);
    expect(of(report, DROPPED)).toMatchObject({
      lead: false,
      severity: "Medium",
      quieted: { why: expect.stringContaining("3 times in `src/jobs/`") },
    });
    expect([of(report, "sql-injection").lead, report.overall.gate, rig.host.status(pull).state]).toEqual([
      true,
      "shut",
      "failure",
    ]);
    expect(rig.host.threads(pull)).toEqual(["sql-injection"]);

    rig.backend.settings.ALLOWED_REPOS.push(`other=${rig.host.repo}`);
    const foreign = await rig.call("/v1/reviews", { key: "k2", body: { pr: pull.ref } });
    expect(of(foreign, DROPPED).lead).toBe(true);
    expect(await rig.call(`/v1/feedback?repo=${rig.host.repo}`, { key: "k2" })).toMatchObject({
      rules: [],
      lessons: [],
    });
  });

  test("writers' votes teach too, and strangers' do not", async () => {
    rig.host.grant("stranger", "read");
    const lessons = async () => (await rig.call(`/v1/feedback?repo=${rig.host.repo}`)).lessons;
    for (const [at, voter] of ["maintainer", "stranger", "author", "maintainer"].entries()) {
      expect(await lessons()).toEqual([]);
      const { pull } = await rig.open({ [`src/a${at}.ts`]: handler(SWALLOWED) });
      rig.host.voteDown(pull, voter, DROPPED);
      await rig.deliver(rig.host.closed(pull));
    }
    expect(await lessons()).toMatchObject([{ rule: DROPPED, folder: "src", dismissals: 3 }]);
  });
});

describe("lessons", () => {
  function team(settings = {}) {
    const service = serviceWith({ LOCAL_USER: "true", ...settings });
    const review = (path, repo = "acme/shop") =>
      service.review(newFile(path, handler(SWALLOWED)), `change_id=${repo}:${crypto.randomUUID()}`);
    const rule = ({ id }, action, fields) =>
      service.request(`/v1/reviews/${id}/findings/L1/${action}`, {
        method: "POST",
        body: JSON.stringify({ rationale: "It is retried.", ...fields }),
      });
    async function dismiss(paths, reason = "not-worth-it") {
      const reports = [];
      for (const path of paths) {
        reports.push(await review(path));
        expect((await rule(reports.at(-1), "clear", { reason })).status).toBe(200);
      }
      return reports;
    }
    const leads = async (...where) => of(await review(...where), DROPPED).lead;
    const feedback = async () => (await service.request("/v1/feedback?repo=Acme/Shop")).json();
    return { ...service, rule, dismiss, leads, feedback, reviewOf: review };
  }
  const JOBS = ["src/jobs/a.ts", "src/jobs/b.ts", "src/jobs/deep/c.ts"];

  test("hold for their own folder and repository, until one dismissal is taken back", async () => {
    const { dismiss, leads, rule } = team();
    const [first] = await dismiss(JOBS);
    expect([
      await leads("src/jobs/d.ts"),
      await leads("src/api/d.ts"),
      await leads("src/jobs/d.ts", "acme/blog"),
    ]).toEqual([false, true, true]);
    await rule(first, "reopen");
    expect(await leads("src/jobs/d.ts")).toBe(true);
  });

  test("come from no accepted risk, and an unknown reason is refused", async () => {
    const { dismiss, leads, feedback, rule } = team();
    const [first] = await dismiss(JOBS, "accepted-risk");
    expect(await leads("src/jobs/d.ts")).toBe(true);
    expect((await feedback()).rules).toEqual([{ rule: DROPPED, fixed: 0, dismissed: 0, accepted: 3 }]);
    expect((await (await rule(first, "clear", { reason: "meh" })).json()).detail).toContain(
      "must be one of false-positive",
    );
  });

  test("offer a line of config that works, and can be forgotten", async () => {
    const { dismiss, leads, feedback, request, reviewOf } = team();
    await dismiss(JOBS);
    const [{ id, config }] = (await feedback()).lessons;
    expect(await (await request(`/v1/reviews/${(await reviewOf("src/jobs/d.ts")).id}`)).text()).toContain(
      `add \`${config}\``,
    );
    const configured = await reviewChange(
      { ".deep-review.json": `{ ${config} }` },
      { "src/jobs/d.ts": handler(SWALLOWED), "src/d.ts": handler(SWALLOWED) },
    );
    expect(configured.findings.filter(({ rule }) => rule === DROPPED)).toMatchObject([
      { file: "src/d.ts", places: [] },
    ]);
    const forget = async () =>
      (await request(`/v1/feedback/lessons/${id}?repo=acme/shop`, { method: "DELETE" })).status;
    expect([await forget(), await forget(), await leads("src/jobs/d.ts")]).toEqual([204, 404, true]);
    expect(await feedback()).toMatchObject({ rules: [{ dismissed: 3 }], lessons: [] });
  });

  test("are shown to the model, with their reasons", async ({ onTestFinished }) => {
    const api = await startAnthropic(script());
    onTestFinished(() => api.stop());
    const { dismiss, reviewOf } = team({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
    await dismiss(JOBS);
    const before = api.requests.length;
    await reviewOf("src/jobs/d.ts");
    expect(contextOf(api.requests[before])).toContain('in "src/jobs/a.ts": "It is retried."');
  });
});
