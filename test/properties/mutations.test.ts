import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz as checkArchive } from "../../fuzz/archive.ts";
import { fuzz as checkDiff } from "../../fuzz/diff.ts";
import { reportSchema } from "../../src/contract/report.ts";
import { makeRepository } from "../support/git.ts";
import { tarGz, upload } from "../support/repository.ts";
import { post, request } from "../support/service.ts";
import { DROP, INJECTED, orders, SHOP, SWALLOWED } from "../support/shop.ts";
import { runs } from "./runs.ts";

const PIECES = [
  "",
  "0",
  "1",
  "99999999999",
  "-",
  "+",
  " ",
  "\n",
  "\r",
  "\0",
  "\xff",
  '"',
  "\\",
  "/",
  "../",
  "@@",
  "{",
  "/dev/null",
  "__proto__",
];
const splices = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 0, 1, 1, 2, 30), fc.constantFrom(...PIECES)),
  { minLength: 1, maxLength: 3 },
);

function mutated(bytes, changes, keepsLength = false) {
  const change = (text, [place, count, piece]) => {
    const at = place % text.length;
    return text.slice(0, at) + piece + text.slice(at + (keepsLength ? piece.length : count));
  };
  return Buffer.from(changes.reduce(change, bytes.toString("latin1")), "latin1");
}

/** A refusal, or a report that fits its schema and can be read back. */
async function statusOf(body) {
  const response = await post(body, "format=json");
  const answer = await response.json();
  expect([200, 400, 413], answer.detail).toContain(response.status);
  if (response.ok) expect((await request(`/v1/reviews/${reportSchema.parse(answer).id}`)).status).toBe(200);
  return response.status;
}

function history() {
  const { commit, gitBytes, base } = makeRepository(SHOP);
  commit({ ...orders(INJECTED), ...DROP });
  commit({ ...orders(INJECTED, SWALLOWED), "src/db.ts": null, "src/é b.ts": SHOP["src/db.ts"], "README.md": null });
  return ["diff", "log -p", "format-patch --stdout"].map((command) => gitBytes(...command.split(" "), `${base}..HEAD`));
}

test("a damaged diff is reviewed or refused, with or without its files", async () => {
  const diffs = history();
  const files = JSON.stringify(SHOP);
  const statuses = new Set();
  const property = fc.asyncProperty(fc.nat(2), splices, fc.boolean(), async (which, changes, hasFiles) => {
    const diff = mutated(diffs[which], changes);
    checkDiff(diff);
    const form = upload({ diff });
    form.append("files", files);
    statuses.add(await statusOf(hasFiles ? form : diff));
  });
  await fc.assert(property, runs(100));
  expect(statuses).toEqual(new Set([200, 400]));
});

test("a damaged archive is reviewed or refused", async () => {
  const [diff] = history();
  const zipped = await tarGz(SHOP);
  const tar = gunzipSync(zipped);
  const damage = {
    tar: (changes) => mutated(tar, changes, true),
    "shifted tar": (changes) => mutated(tar, changes),
    "tar inside gzip": (changes) => gzipSync(mutated(tar, changes, true)),
    gzip: (changes) => mutated(zipped, changes),
  };
  const statuses = new Set();
  const property = fc.asyncProperty(fc.constantFrom(...Object.keys(damage)), splices, async (kind, changes) => {
    const archive = damage[kind](changes);
    await checkArchive(archive);
    statuses.add(await statusOf(upload({ diff, archive })));
  });
  await fc.assert(property, runs(60));
  expect(statuses).toEqual(new Set([200, 400]));
});

const HEADER = "--- a/a.js\n+++ b/a.js\n";

test.for([
  ["overlapping_hunks", `${HEADER}@@ -1,2 +1,2 @@\n-a\n+b\n c\n@@ -2 +2 @@\n-c\n+d\n`],
  ["overlapping_hunks", `${HEADER}@@ -9 +9 @@\n-a\n+b\n@@ -2 +2 @@\n-c\n+d\n`],
  ["missing_file_name", "--- a/\n+++ b/\n@@ -1 +1 @@\n-a\n+b\n"],
])("%s is refused", async ([code, diff]) => {
  expect(await (await post(diff)).json()).toMatchObject({ status: 400, code });
});

test("a hunk that claims to start at line 0 starts at line 1", async () => {
  const diff = `${HEADER}@@ -0,0 +0,1 @@\n+${INJECTED}\n`;
  expect((await (await post(diff, "format=json")).json()).findings).toMatchObject([{ rule: "sql-injection", line: 1 }]);
});
