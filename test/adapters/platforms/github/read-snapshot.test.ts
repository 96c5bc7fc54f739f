import { expect, test } from "vitest";
import { reconcile } from "../../../../src/engine/ingest/snapshot/reconcile.ts";
import { hub, read, withHub } from "./support.ts";

withHub();

const open = (files, edits) => hub.addRepository("acme/shop", files, { private: false }).openPull({ edits });
const blobQueries = () => hub.requests.filter(({ body }) => body?.query?.startsWith("query Blobs"));
const THINNED = {
  ".gitattributes": "tests export-ignore\n.* export-ignore\n*.md export-ignore\n",
  ".deep-review.json": "{}",
  "CLAUDE.md": "Be kind.\n",
  "README.md": "Shop\n",
  "src/cart.ts": "cart\n",
  "tests/cart.test.ts": "cart test\n",
  "tests/a #1.test.ts": "old\n",
};
const EDITS = { "src/cart.ts": "new cart\n", "tests/a #1.test.ts": "new\n" };

test("fetches what export-ignore leaves out, and names the rest", async () => {
  const { snapshot, gaps } = await read(open(THINNED, EDITS));
  expect(snapshot.list()).toEqual(Object.keys(THINNED).sort());
  expect(snapshot.list().filter((path) => !snapshot.isKept(path))).toEqual([".gitattributes", "README.md"]);
  expect(await snapshot.read("tests/a #1.test.ts")).toBe("new\n");
  expect([...(await snapshot.search(["cart"], () => true)).keys()]).toEqual(["src/cart.ts", "tests/cart.test.ts"]);
  expect(snapshot.size("README.md")).toBe(5);
  expect([gaps, snapshot.gaps, snapshot.hasAllSource]).toEqual([
    [],
    [
      expect.objectContaining({
        code: "snapshot-partial",
        text: expect.stringContaining("`README.md`"),
        paths: expect.arrayContaining(["README.md"]),
      }),
    ],
    true,
  ]);
});

test("without a token, fetches the changed files and the conventions, and admits that source is missing", async () => {
  const { snapshot } = await read(open(THINNED, EDITS), { token: null });
  expect(snapshot.list().filter((path) => snapshot.isKept(path))).toEqual([
    ".deep-review.json",
    "CLAUDE.md",
    "src/cart.ts",
    "tests/a #1.test.ts",
  ]);
  expect([snapshot.gaps, snapshot.hasAllSource]).toEqual([
    [
      expect.objectContaining({
        code: "snapshot-partial",
        text: expect.stringContaining("`tests/cart.test.ts`"),
        paths: expect.arrayContaining(["tests/cart.test.ts"]),
      }),
    ],
    false,
  ]);
});

test("spends four requests on the tests nearest to the change", async () => {
  const tests = Object.fromEntries(Array.from({ length: 450 }, (_, at) => [`tests/area/${at}.test.ts`, `${at}\n`]));
  const files = {
    ".gitattributes": "tests export-ignore\n",
    "src/cart.ts": "cart\n",
    "tests/z/cart.test.ts": "t\n",
    ...tests,
  };
  const { snapshot } = await read(open(files, { "src/cart.ts": "new\n" }));
  expect(blobQueries()).toHaveLength(4);
  expect(snapshot.isKept("tests/z/cart.test.ts")).toBe(true);
  expect([snapshot.gaps, snapshot.hasAllSource]).toEqual([
    [expect.objectContaining({ code: "snapshot-partial", text: expect.stringContaining("46 more") })],
    false,
  ]);
});

test("fetches a file again that GraphQL cuts or transcodes", async () => {
  hub.limits.blobTextBytes = 10;
  const edits = { "long.ts": "a long line of text\n", "latin.ts": Buffer.from("é\n", "latin1") };
  const { snapshot } = await read(open({ ".gitattributes": "*.ts export-ignore\n" }, edits));
  expect(await snapshot.read("long.ts")).toBe(edits["long.ts"]);
  expect(Buffer.from(snapshot.bytes("latin.ts"))).toEqual(edits["latin.ts"]);
});

test("does not miss symlinks and submodules, and keeps their kind in a paged diff", async () => {
  const repo = hub.addRepository("acme/shop", { "a.ts": "a\n" });
  const { git } = repo;
  const target = git.text(["hash-object", "-w", "--stdin"], "a.ts");
  const entries = `${git.text(["ls-tree", "main"])}\n120000 blob ${target}\tlink.ts\n160000 commit ${repo.tipOf()}\tmodule.ts\n`;
  hub.limits.diffFiles = 0;
  const head = git.commitTree(git.text(["mktree"], entries), [repo.tipOf()], "Link", "author");
  const { snapshot, diff } = await read(repo.openPull({ head }));
  expect(diff.files.map(({ kind }) => kind)).toEqual(["symlink", "submodule"]);
  expect([snapshot.list(), snapshot.gaps, snapshot.hasAllSource]).toEqual([["a.ts"], [], true]);
});

test.each([100_000, 1])("attributes make no changed file mismatch, with a tree of at most %i entries", async (most) => {
  hub.limits.treeEntries = most;
  const files = {
    ".gitattributes": "v.ts export-subst\nw.ts text eol=crlf\n",
    "v.ts": "$Format:%H$\na\n",
    "w.ts": "a\n",
  };
  const { snapshot, diff } = await read(open(files, { "v.ts": "$Format:%H$\nb\n", "w.ts": "b\n" }));
  expect(await reconcile(snapshot, diff)).toMatchObject({ side: "new", mismatched: [] });
  expect(await snapshot.read("v.ts")).toBe("$Format:%H$\nb\n");
  expect(blobQueries().map(({ body }) => Object.keys(body.variables))).toEqual([["owner", "name", "f0"]]);
  expect(snapshot.hasAllSource).toBe(most > 1);
});

test("keeps a repository's own top folder", async () => {
  const { snapshot, diff } = await read(open({ "shop/a.ts": "a\n" }, { "shop/a.ts": null, "shop/b.ts": "b\n" }));
  expect((await reconcile(snapshot, diff)).snapshot.list()).toEqual(["shop/b.ts"]);
});

test.each([
  ["is refused", () => ({ status: 500 }), "status 500"],
  ["is cut off", () => "cut", "damaged"],
  ["is too large", () => ({ body: hugeTarHeader() }), "too large"],
])("falls back to the changed files and the conventions when the tarball %s", async (_, answer, cause) => {
  hub.intercept = ({ host }) => (host === "codeload" ? answer() : undefined);
  const { snapshot, gaps } = await read(open(THINNED, EDITS));
  expect(snapshot.list()).toEqual([".deep-review.json", "CLAUDE.md", ...Object.keys(EDITS)]);
  expect(snapshot.hasAllSource).toBe(false);
  expect(gaps).toEqual([
    { code: "snapshot-partial", paths: [], text: expect.stringContaining(cause), unfinished: true },
  ]);
});

function hugeTarHeader() {
  const header = Buffer.alloc(512);
  header.write("top/huge");
  header.write("10000000000", 124);
  header.write("        0", 148);
  header.write(
    `${header
      .reduce((total, byte) => total + byte)
      .toString(8)
      .padStart(6, "0")}\0`,
    148,
  );
  return header;
}
