import { describe, expect, test } from "vitest";
import { calibrate, NOTHING_KNOWN } from "../../src/engine/synthesis/calibrate.ts";
import { merge } from "../../src/engine/synthesis/merge.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { script } from "../support/model-script.ts";
import { eventsOf, serviceWith } from "../support/service.ts";
import { INJECTED, orders } from "../support/shop.ts";
import { callerOf, withGitHub } from "./support.ts";

const rig = withGitHub();
const openInjected = () => rig.repo.openPull({ edits: orders(INJECTED) });

describe("a narrowed review sets no status or verdict, and resolves no thread", () => {
  test.each([
    ["a focus", { focus: "complexity" }],
    ["some specialists", { specialists: "performance" }],
    ["no graph", { graph: "skip" }],
    ["another language", { language: "ruby" }],
    ["some paths", { paths: ["docs"] }],
    ["a preview of a config", { configs: { ".deep-review.json": '{"ignore": ["src/**"]}' } }],
    ["the caller's own files", { files: { ".deep-review.json": '{"ignore": ["src/**"]}' } }],
  ])("%s", async (_name, fields) => {
    const pull = openInjected();
    const whole = await rig.review(pull);
    await rig.call(`${whole.id}/publish`, { confirm: true });
    const { id } = await rig.service.review({ pr: pull.ref, ...fields });
    const published = await rig.call(`${id}/publish`, { confirm: true, as_verdict: true });
    expect(published).toMatchObject({ http: 200, commit_status: null, resolved_threads: [] });
    expect(published.notes.join()).toContain("narrowed");
    expect(published.payload?.event ?? "COMMENT").toBe("COMMENT");
    expect(rig.stateOf(pull)).toBe("failure");
    await rig.call(`${whole.id}/findings/S1/clear`, { rationale: "Staff only." });
    expect(rig.repo.statusesOf(pull.headSha).at(-1).description).toBe("Gate open, after 1 clearing. [#1 open]");
  });
});

test("a pull request is judged by its package's config as the base has it", async () => {
  const config = (level) => ({ "src/.deep-review.json": `{"severities": {"leftover-debugger": "${level}"}}` });
  rig.repo.commit(config("Critical"));
  const { findings } = await rig.review(rig.repo.openPull({ edits: { ...config("off"), "src/a.js": "debugger;\n" } }));
  expect(findings).toMatchObject([{ rule: "leftover-debugger", severity: "Critical" }]);
});

test("a review is not published once the pull request has another base", async () => {
  rig.repo.commit(orders(INJECTED), { branch: "staging" });
  const pull = rig.repo.openPull({ edits: { "README.md": "# Shop\n" } });
  const { id } = await rig.review(pull);
  pull.base = "staging";
  expect(await rig.call(`${id}/publish`, { confirm: true })).toMatchObject({ http: 409, code: "head_moved" });
  expect(rig.stateOf(pull)).toBeUndefined();
});

test("a change_id does not open a pull request's audit trail", async () => {
  const pull = openInjected();
  await rig.publish(pull);
  const { id } = await rig.service.review(HARMLESS, `change_id=${encodeURIComponent(pull.ref)}`);
  expect((await rig.call(`${id}/audit`)).entries).toEqual([]);
});

test("two teams that publish at once post once", async () => {
  const service = rig.serviceWith({ API_KEYS: "a/ci=first,b/ci=second" });
  const pull = openInjected();
  const keys = ["first", "second"].map((key) => ({
    authorization: `Bearer ${key}`,
    "x-github-token": rig.github.token,
  }));
  const reviews = await Promise.all(keys.map((key) => service.review({ pr: pull.ref }, "", key)));
  await Promise.all(reviews.map(({ id }, at) => service.call(`${id}/publish`, { confirm: true }, keys[at])));
  expect(pull.reviews).toHaveLength(1);
});

test("a finding is posted again when it comes to shut the gate", async () => {
  const pull = openInjected();
  await rig.publish(pull);
  // As if it had been of Low severity then.
  pull.reviews[0].body = pull.reviews[0].body.replace(/,"\w+!"/, "");
  const again = await rig.publish(pull);
  expect(again.payload.comments).toHaveLength(1);
  expect((await rig.publish(pull)).posted).toBe(false);
});

test("clearing one secret does not clear the next on that line", async () => {
  const service = serviceWith({});
  const reviewOf = (tail) => service.review(newFile("src/c.ts", `export const token = "ghp_${tail}";`), "change_id=c");
  const revoked = "Zk3Qw8Lm2Xv9Rt5Yb7Nc1Hd4Jf6Gp0SaUeWi";
  const { id } = await reviewOf(revoked);
  await callerOf(service.request)(`${id}/findings/S1/clear`, { rationale: "It is revoked." });
  expect((await reviewOf(revoked)).overall.gate).toBe("open");
  expect((await reviewOf("Bn7Vc2Xz9Lk4Jh6Gf1Ds3Ap8Oi5Uy0TrEwQm")).overall.gate).toBe("shut");
});

test("accepting a failed model pass holds for the same lines only", async () => {
  const anthropic = await startAnthropic(script({}));
  const service = serviceWith({ ANTHROPIC_API_KEY: "not-the-key", ANTHROPIC_BASE_URL: anthropic.url });
  const reviewOf = (body) => service.review(newFile("src/pay.ts", `export const pay = (x) => ${body};`), "change_id=g");
  const { id, overall } = await reviewOf("send(x) + 1");
  expect(overall.gate).toBe("shut");
  await callerOf(service.request)(`${id}/findings/incomplete/clear`, { rationale: "I have read it." });
  expect((await reviewOf("send(x) + 1")).overall.gate).toBe("open");
  expect((await reviewOf("send(x) * 2")).overall.gate).toBe("shut");
  await anthropic.stop();
});

test("a file of credentials reaches neither the model nor the store", async () => {
  const anthropic = await startAnthropic(script({}));
  const service = serviceWith({ ANTHROPIC_API_KEY: anthropic.apiKey, ANTHROPIC_BASE_URL: anthropic.url });
  const report = await service.review(newFile(".env", "DB_PW=plumtree-harbour\nq8Zr2LmV0xT4nB7k==") + INJECTION);
  await anthropic.stop();
  const events = await eventsOf(await service.request(`/v1/reviews/${report.id}/events?patches=true`));
  const { patches } = events.at(-1).data;
  expect(anthropic.requests).not.toEqual([]);
  expect(JSON.stringify([anthropic.requests, patches])).not.toMatch(/plumtree|q8Zr2/);
  expect(JSON.stringify(patches)).toContain("+DB_PW=");
  expect(report.gaps).toContain("The model was not shown `.env`: files of that kind hold credentials.");
});

test("a name with no key is refused, and a base64 key is not", async () => {
  const statusWith = async (key) => {
    const init = { method: "POST", body: HARMLESS, headers: { authorization: `Bearer ${key}` } };
    return (await serviceWith({ API_KEYS: key }).request("/v1/reviews", init)).status;
  };
  expect(await statusWith("ci=")).toBe(503);
  expect(await statusWith(btoa("twenty bytes of key."))).toBe(200);
});

test("a model's claim does not lift a rule's demand for a decision", () => {
  const place = { file: "drop.sql", symbol: "", line: 1, endLine: 1, title: "A column is dropped" };
  const weight = { severity: "High", certainty: "ordinary", evidenceTier: "reference", effort: "M" };
  const parts = [
    { rule: "destructive-migration", origin: "rule", confidence: 88, decision: { why: "", options: [] } },
    { rule: "model-risk", origin: "model", confidence: 95 },
  ].map((own) => calibrate({ specialist: "risk", ...place, ...weight, ...own }, NOTHING_KNOWN));
  expect(merge(parts, () => undefined).map(({ head }) => head.label)).toEqual(["BLOCKED"]);
});
