import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { noteHook, pipelineHook, requestHook } from "../../../support/gitlab/webhook.ts";
import { INJECTED, orders } from "../../../support/shop.ts";
import { withGitLab } from "./support.ts";

const rig = withGitLab();
const eventOf = ({ body, headers }) =>
  rig.backend.platforms[0].eventOf(new Headers(headers), async () => Buffer.from(body)).catch(({ code }) => code);

test("a delivery needs the secret token, or a fresh signature by the signing token", async () => {
  const pull = rig.host.open(orders(INJECTED));
  const [secret, other] = [0, 1].map(() => `whsec_${randomBytes(32).toString("base64")}`);
  const hook = (options) => requestHook(pull, "open", { secret, ...options });
  expect(await eventOf(hook({ secret: "a guess" }))).toBe("bad_signature");
  rig.serve({ GITLAB_WEBHOOK_SECRET: "" });
  expect(await eventOf(hook({ secret: "" }))).toBe("webhook_off");
  rig.serve({ GITLAB_WEBHOOK_SECRET: secret });
  expect(await eventOf(hook())).toMatchObject({ push: { host: "gitlab", repo: rig.host.repo, headSha: pull.headSha } });
  const forged = [
    hook({ secret: other }),
    hook({ time: 1_700_000_000 }),
    { ...hook(), body: "{}" },
    hook({ secret: "" }),
  ];
  expect(await Promise.all(forged.map(eventOf))).toEqual(Array(4).fill("bad_signature"));
});

test("health tells of each host apart", async () => {
  expect(await rig.call("/health")).toMatchObject({
    gitlab: { credentials: "token", webhook: true },
    github: { credentials: "none", webhook: false },
  });
});

test("only what changes the diff is reviewed", async () => {
  const { secret } = rig.host.standIn;
  const pull = rig.host.open(orders(INJECTED));
  const kindOf = async (action, changes, fields) => {
    const event = await eventOf(requestHook({ ...pull, ...fields }, action, { secret, changes }));
    return event.followUp?.kind ?? Object.keys(event)[0];
  };
  const cases = [
    ["push", "reopen"],
    ["push", "push"],
    ["push", "update", { draft: { previous: true, current: false } }],
    ["push", "update", { target_branch: { previous: "old", current: "main" } }],
    ["ignored", "update", { title: { previous: "a", current: "b" } }],
    ["ignored", "approved"],
    ["ignored", "open", {}, { draft: true }],
    ["ignored", "push", {}, { state: "closed" }],
    ["closed", "close"],
    ["closed", "merge"],
  ];
  expect(await Promise.all(cases.map(([, ...words]) => kindOf(...words)))).toEqual(cases.map(([kind]) => kind));
});

test("system notes, internal notes, bots and edits are not read", async () => {
  const { secret } = rig.host.standIn;
  const pull = rig.host.open(orders(INJECTED));
  const read = (note, action) =>
    eventOf(noteHook(pull, pull.addDiscussion({ body: "@deep-review help", ...note }), { secret, action }));
  const unread = [
    read({ system: true }),
    read({ internal: true }),
    read({ author: "project_7_bot_0a1b" }),
    read({}, "update"),
  ];
  expect(await Promise.all(unread)).toEqual(Array(4).fill({ ignored: expect.any(String) }));
  expect((await read({})).followUp).toMatchObject({ kind: "remark", author: { login: "colleague" }, thread: null });
});

test("a retry is reviewed once, and a project that is not allowed does not count against the hook", async () => {
  const pull = rig.host.open(orders(INJECTED));
  const delivery = rig.host.opened(pull);
  expect([(await rig.deliver(delivery)).status, (await rig.deliver(delivery)).status]).toEqual(["running", "ignored"]);
  expect(rig.host.posts(pull)).toHaveLength(1);
  rig.serve({ ALLOWED_REPOS: `github:${rig.host.repo}` });
  expect(await rig.deliver(rig.host.opened(pull))).toEqual({
    status: "ignored",
    reason: expect.stringContaining("ALLOWED_REPOS"),
  });
});

test("a new pipeline gets the gate, once", async () => {
  const pull = rig.host.open(orders(INJECTED));
  async function run(ref, sha = pull.headSha) {
    const pipeline = rig.project.addPipeline({ ref, sha });
    for (const _ of ["pending", "running"]) await rig.deliver(pipelineHook(pull, pipeline, rig.host.standIn));
    return pipeline.jobs.map(({ status }) => status);
  }
  expect(await run(pull.branch)).toEqual([]);
  await rig.repository.setStatus(pull.number, pull.headSha, { state: "pending", description: "Running." });
  expect(await run("refs/merge-requests/1/head")).toEqual(["pending"]);
  await rig.deliver(rig.host.opened(pull));
  expect([
    await run(pull.branch),
    await run("another"),
    await run("refs/merge-requests/1/merge", pull.mergeCommit()),
  ]).toEqual([["failed"], [], ["failed"]]);
  await rig.say(pull, "maintainer", "accepted risk: behind the VPN", "sql-injection");
  expect(await run("refs/merge-requests/1/train", pull.mergeCommit())).toEqual(["success"]);
});
