import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Problem } from "../../../src/shared/problem.ts";
import { watchedService } from "../../faults/support.ts";
import { withGitHub } from "../../service/support.ts";
import { newFile } from "../../support/diffs.ts";
import { startGitLab } from "../../support/gitlab.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";
import { faultsOf, startSlack } from "../../support/slack.ts";

const rig = withGitHub();
let slack;
beforeEach(async () => {
  slack = await startSlack();
});
afterEach(() => slack.stop());

const serviceWith = (more) =>
  rig.serviceWith({
    SLACK_SIGNING_SECRET: slack.secret,
    SLACK_RESPONSE_ORIGIN: slack.url,
    ALLOWED_REPOS: "acme/shop",
    ...more,
  });
async function send(command, service = serviceWith()) {
  const response = await slack.waitFor(service.request("/v1/slack/command", command));
  const { code, text } = await response.json();
  return `${response.status} ${code ?? text}`;
}
const replies = (count) =>
  vi.waitFor(() => expect(slack.messages).toHaveLength(count), 15_000).then(() => slack.messages);

test("a command is acknowledged before GitHub answers, is taken once, and the review follows in the channel", async () => {
  const pull = rig.repo.openPull({ edits: orders(INJECTED) });
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  rig.github.intercept = () => held;
  const service = serviceWith();
  const command = slack.command(`<${pull.url}|the change> —focus=security`);
  expect(await send(command, service)).toMatch(/^200 Reviewing/);
  expect(await send(command, service)).toMatch(/taken already/);
  release();
  const [message] = await replies(1);
  expect(message).toMatchObject({
    response_type: "in_channel",
    text: "BLOCK: 1 Critical finding in a change to 1 file.",
  });
  const [, id] = /\/reviews\/([\w-]+)"/.exec(JSON.stringify(message.blocks));
  expect((await service.call(`${id}?format=json`)).findings).toMatchObject([{ rule: "sql-injection" }]);
  expect(rig.writes()).toEqual([]);
});

test("a failure is answered too, to the one who asked, even if Slack stumbles once", async () => {
  slack.statuses.push(503);
  expect(await send(slack.command("#9"))).toMatch(/^200 Reviewing/);
  expect(await replies(1)).toMatchObject([
    { response_type: "ephemeral", text: expect.stringContaining("no such pull request in acme/shop") },
  ]);
});

test("a start that hangs is acknowledged in time, and its failure follows", async () => {
  const service = watchedService({
    SLACK_SIGNING_SECRET: slack.secret,
    SLACK_RESPONSE_ORIGIN: slack.url,
    ALLOWED_REPOS: "acme/shop",
  });
  let fail;
  service.backend.runner = {
    storesJobs: false,
    start: () =>
      new Promise((_, reject) => {
        fail = reject;
      }),
  };
  expect(await send(slack.command("#1"), service)).toMatch(/^200 Reviewing/);
  fail(new Problem("store_unavailable", "Redis did not answer in time.", 503));
  expect(await replies(1)).toMatchObject([
    { response_type: "ephemeral", text: expect.stringMatching(/did not start. Redis/) },
  ]);
});

test.each([
  ["", {}, {}, /^200 Use `\/review/],
  ["acme/shop#1 dept=quick", {}, {}, /^200 .*Did you mean `depth`/],
  ["acme/shop#1 quickly", {}, {}, /^200 Each option/],
  ["acme/other#1", {}, {}, /^200 `acme\/other` is not in/],
  ["acme/shop#1", {}, { ALLOWED_REPOS: "" }, /^200 .*must list the repositories/],
  ["acme/shop#1", { secret: "wrong" }, {}, /^401 bad_signature/],
  ["acme/shop#1", { ageSeconds: 310 }, {}, /^401 stale_signature/],
  ["acme/shop#1", { ageSeconds: -310 }, {}, /^401 stale_signature/],
  ["acme/shop#1", {}, { SLACK_RESPONSE_ORIGIN: "" }, /^400 bad_response_url/],
  ["acme/shop#1", {}, { SLACK_SIGNING_SECRET: "" }, /^501 slack_off/],
])("%j with %j and %j starts nothing", async (text, signing, settings, answer) => {
  expect(await send(slack.command(text, signing), serviceWith(settings))).toMatch(answer);
  expect([rig.github.requests, slack.messages]).toEqual([[], []]);
});

test("format=slack keeps within Block Kit's limits, and users' text is never markup", async () => {
  const hostile = (at) =>
    newFile(`src/<!channel>*${"long".repeat(50)}${at}*.ts`, `db.query("<@U1> ${"x".repeat(4000)}" + req.query.q);`);
  const diff = Array.from({ length: 70 }, (_, at) => hostile(at)).join("");
  const message = await (await rig.service.post(diff, "format=slack")).json();
  expect(faultsOf(message)).toEqual([]);
  expect(faultsOf({ blocks: Array(51).fill({ type: "divider" }) })).toEqual(["too_many_blocks"]);
  expect(JSON.stringify(message)).toMatch(/<!channel>.*62 more findings/);
  expect(JSON.stringify(message)).not.toContain("mrkdwn");
  expect(message.text).not.toContain("<");
});

test("a number is enough for the one GitLab project that is allowed", async ({ onTestFinished }) => {
  const gitlab = await startGitLab();
  onTestFinished(() => gitlab.stop());
  gitlab.addProject("acme/shop", SHOP).openPull({ edits: orders(INJECTED) });
  const service = serviceWith({
    GITLAB_URL: gitlab.url,
    GITLAB_TOKEN: gitlab.token,
    ALLOWED_REPOS: "gitlab:acme/shop",
  });
  expect(await send(slack.command("acme/shop#1"), service)).toMatch(/not in the server's ALLOWED_REPOS/);
  await send(slack.command("1"), service);
  expect((await replies(1))[0].text).toMatch(/^BLOCK/);
});
