import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { ARCHIVE_LIMITS } from "../../../src/engine/ingest/snapshot/limits.ts";
import { hunk } from "../../support/diffs.ts";
import { roundOf } from "../../support/model-script.ts";
import { tarOf } from "../ingest/snapshot/tar-support.ts";
import { withModel } from "./support.ts";

const rig = withModel();

test("in a repository that does not fit, the model reads what is near the change and is told what was not kept", async () => {
  const line = "export const page = (items) => items[items.length];";
  // Random text does not compress, so these fill the memory, and each is smaller than the files that must be kept.
  const noise = (bytes) => randomBytes(bytes).toString("base64").replace(/.{96}/g, "$&\n");
  const docs = Array.from({ length: ARCHIVE_LIMITS.keptBytes / 2 ** 17 }, (_, at) => [`docs/${at}.md`, noise(150_000)]);
  const near = ["db/schema.prisma", "db/migrations/001_orders.sql", "src/page.yml"];
  const archive = await tarOf([
    ["locales/de.json", noise(150_000)],
    ...docs,
    ...near.map((path) => [path, `${"word ".repeat(24)}\n`.repeat(200) + noise(200_000)]),
    ["src/page.js", `${line}\n`],
  ]);
  const read = (path) => ({ name: "read_file", input: { path, from: 1, to: 200 } });
  const search = (under) => ({ name: "search", input: { text: "no such words", under } });
  const toolCalls = [...near.map(read), read("locales/de.json"), search("db"), search("locales")];
  rig.answer({ correctness: (body) => (roundOf(body) === 0 ? { toolCalls } : []) });

  const body = new FormData();
  body.set("diff", new Blob([hunk("src/page.js", `-export const page = (items) => items[0];\n+${line}`)]));
  body.set("archive", new Blob([archive]));
  await (await rig.service.request("/v1/reviews?specialists=correctness", { method: "POST", body })).text();

  const { messages } = rig.requestsOf("correctness").find((request) => roundOf(request) === 1);
  expect(messages.at(-1).content.map(({ content }) => content)).toEqual([
    ...near.map(() => expect.stringMatching(/\n200 [word ]+$/)),
    expect.stringContaining("exists, but its text was not kept"),
    expect.stringMatching(/^No hit.*absent.$/),
    expect.stringMatching(/^No hit in what was searched.\nNot searched.*\n"locales\/de.json"/),
  ]);
}, 120_000);
