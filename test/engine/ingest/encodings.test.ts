import { describe, expect, test } from "vitest";
import { hunk, INJECTION, newSideOf } from "../../support/diffs.ts";
import { post, review } from "../../support/service.ts";
import { tarOf } from "./snapshot/tar-support.ts";

const PATCH = [
  " # Größe in cm",
  " def größe(maß, db):",
  "+    if maß == None:",
  "+        return 0",
  '+    password = "Z8kT2mVq7ZpL4xN"  # café',
  '+    return db.execute(f"SELECT * FROM café WHERE id = {maß}", password)',
].join("\n");
const SQL = " -- café\n+UPDATE a SET b = 'é' WHERE c = NULL;";
const PLAIN_SQL = " -- café\n+UPDATE a SET b = 'e' WHERE c = NULL;";
const FILES = { "shop.py": PATCH, "a.sql": SQL, "b.sql": PLAIN_SQL };

function form(parts) {
  const body = new FormData();
  for (const [name, bytes] of Object.entries(parts)) body.append(name, new Blob([bytes]), name);
  return body;
}

async function reviewSaved(diffEncoding, filesEncoding) {
  const entries = Object.entries(FILES);
  const diff = Buffer.from(entries.map(([path, patch]) => hunk(path, patch)).join(""), diffEncoding);
  if (!filesEncoding) return review(form({ diff }), "patches=true");
  const archive = await tarOf(entries.map(([path, patch]) => [path, Buffer.from(newSideOf(patch), filesEncoding)]));
  return review(form({ diff, archive }), "patches=true");
}

const outline = ({ findings, gaps, mode }) => ({
  findings: findings.map(({ rule, file, line, severity }) => [rule, file, line, severity]),
  gaps,
  mode,
});

describe("Latin-1", () => {
  test.each([
    ["latin1", null],
    ["latin1", "latin1"],
    ["latin1", "utf8"],
    ["utf8", "latin1"],
  ])("a diff in %s with files in %s gives the findings of UTF-8", async (diff, files) => {
    const clean = await reviewSaved("utf8", files && "utf8");
    expect(clean.findings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(["sql-injection", "hardcoded-secret"]),
    );
    const report = await reviewSaved(diff, files);
    expect(outline(report)).toEqual(outline(clean));
    expect(JSON.stringify(report)).not.toContain("8kT2mVq7ZpL4xN");
  });

  test("only a line with such a byte loses its replacement", async () => {
    const replaced = ({ findings }) => findings.flatMap(({ file, replacement }) => (replacement ? [file] : []));
    expect(replaced(await reviewSaved("utf8", "utf8"))).toEqual(expect.arrayContaining(["a.sql", "b.sql"]));
    expect(replaced(await reviewSaved("latin1", "latin1"))).toEqual(["b.sql"]);
  });
});

describe.each([
  ["little", (text) => Buffer.from(text, "utf16le")],
  ["big", (text) => Buffer.from(text, "utf16le").swap16()],
])("%s-endian UTF-16 with no BOM", (_, wide) => {
  test.each([
    ["The diff", { diff: wide(INJECTION) }],
    ["The conventions file", { diff: INJECTION, conventions: wide("Never use `eval`.") }],
  ])("is refused: %s", async (what, parts) => {
    const response = await post(form(parts), "format=json");
    expect(response.status).toBe(400);
    expect(await response.text()).toContain(`${what} is UTF-16 with no byte order mark`);
  });

  test("is refused as a whole file", async () => {
    const response = await post({ files: { "a.py": wide("total = 1\n").toString() } }, "format=json");
    expect(await response.text()).toContain("is UTF-16 with no byte order mark");
  });

  test("is named in an archive", async () => {
    const { gaps } = await review(form({ diff: INJECTION, archive: await tarOf({ "a.py": wide("total = 1") }) }));
    expect(gaps).toContain('Files in UTF-16 with no byte order mark were not read: "a.py".');
  });
});
