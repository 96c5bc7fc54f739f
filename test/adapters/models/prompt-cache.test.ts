import { expect, test } from "vitest";
import { withModel } from "../../engine/model-review/support.ts";
import { hunk } from "../../support/diffs.ts";
import { PAGE, roundOf } from "../../support/model-script.ts";

const rig = withModel();

test("the other calls wait for a first token that takes three seconds, and read its prefix from the cache", async () => {
  const cachedTokensAfter = async (firstTokenMs, title) => {
    const first = rig.api.requests.length + 1;
    rig.api.respondWith(() => ({ json: {}, firstTokenMs: rig.api.requests.length === first ? firstTokenMs : 50 }));
    return (await rig.review({ diff: PAGE, title }, "specialists=correctness")).usage.cached_tokens;
  };
  const slow = await cachedTokensAfter(3000, "One");
  expect(slow).toBeGreaterThan(0);
  expect(slow).toBe(await cachedTokensAfter(0, "Two"));
});

test("a specialist that is hurried still reads its prompt from the cache", async () => {
  const line = "export const page = (items) => items[items.length];";
  const files = { "src/page.js": `${line}\n`, "src/use.js": "use();\n" };
  const toolCalls = [{ name: "read_file", input: { path: "src/use.js", from: 1, to: 9 } }];
  const isHurried = ({ messages }) => JSON.stringify(messages.at(-1)).includes("Answer now");
  rig.answer({ correctness: (body) => (isHurried(body) ? [] : roundOf(body) === 0 ? { toolCalls } : { hang: true }) });
  const diff = hunk("src/page.js", `-export const page = (items) => items[0];\n+${line}`);
  await rig.review({ diff, files }, "specialists=correctness&budget_ms.correctness=2400&depth=deep");
  const usage = rig.api.usageOf(rig.api.requests.find(isHurried));
  expect(usage.cache_read_input_tokens).toBeGreaterThan(0);
  expect(usage.cache_creation_input_tokens).toBe(0);
});
