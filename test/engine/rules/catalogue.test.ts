import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileProfile } from "../../../src/engine/ingest/profiles.ts";
import { catalogue } from "../../../src/engine/rules/catalogue.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { LANGUAGE_NAMES, LANGUAGES } from "../../../src/languages/index.ts";

const RULES = catalogue(diskAssets);
const RULE_IDS = RULES.map(({ id }) => id);
const SHORT = {
  ...Object.fromEntries(LANGUAGES.map(({ name, title }) => [name, title])),
  typescript: "TS",
  javascript: "JS",
};

test.each(RULES)(
  "$id has its text, a place where it runs, and cases of both kinds",
  ({ id, specialist, summary, languages, other_files }) => {
    expect(summary).toMatch(/^[A-Z`].{20,}\.$/);
    expect(languages.length > 0 || other_files).toBe(true);
    const path = `test/engine/rules/${specialist}/${id}.test.ts`;
    expect(existsSync(path), path).toBe(true);
    const cases = readFileSync(path, "utf8");
    expect(cases).toContain(`"${id}"`);
    // Most rules have the two tables. The others assert both a finding and the lack of one.
    expect(cases).toMatch(/faulty: (?!\[\s*\])|toMatchObject\(|toEqual\(\[[^\]]/);
    expect(cases).toMatch(/safe: (?!\[\s*\])|toEqual\(\[\]\)/);
  },
);

test.each(LANGUAGE_NAMES)("the %s profile lists only rules that exist, each with its reason", (name) => {
  const text = diskAssets.profile(name);
  for (const id of Object.keys(compileProfile(text))) {
    expect(RULE_IDS).toContain(id);
    const [reason] = text.split(`## ${id}\n`)[1].split("Fix:");
    expect(reason.replace(/^- .*/gm, "").trim().length, id).toBeGreaterThan(30);
  }
});

test("rule ids are unique, and each is spelt in one source file", () => {
  expect(new Set(RULE_IDS).size).toBe(RULE_IDS.length);
  const files = readdirSync("src", { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => ({ path, code: readFileSync(`src/${path}`, "utf8").replace(/^\s*(\/\*|\*|\/\/).*/gm, "") }));
  for (const id of RULE_IDS) {
    // As a string, or as one branch of a regular expression. An id of one word is also a word that patterns look for.
    const spelt = new RegExp(id.includes("-") ? `["(|^]${id}["|)$]` : `"${id}"`);
    const paths = files.filter(({ code }) => spelt.test(code)).map(({ path }) => path);
    expect(paths, id).toHaveLength(1);
  }
});

function scopeOf({ languages, other_files, needs_graph }) {
  const parsed = LANGUAGES.filter(({ syntax }) => syntax).map(({ name }) => name);
  const hasAllParsed = parsed.every((name) => languages.includes(name));
  const listed = languages.filter((name) => !hasAllParsed || !parsed.includes(name)).map((name) => SHORT[name]);
  const names =
    languages.length === LANGUAGES.length
      ? ["all languages"]
      : [...(hasAllParsed ? ["all parsed languages"] : []), ...listed];
  return [...names, ...(other_files ? ["other files"] : [])].join(", ") + (needs_graph ? "; needs the repository" : "");
}

// `npm run docs` rewrites the page.
test("docs/rules.md is the reference that the rules' metadata gives", async () => {
  const sections = [...new Set(RULES.map(({ category }) => category))].map((category) => {
    const rows = RULES.filter((rule) => rule.category === category).map(
      (rule) =>
        `| \`${rule.id}\` | ${rule.severity} | ${rule.summary.replaceAll("|", "\\|")} | ${scopeOf(rule)} | ${rule.source} |`,
    );
    return `## ${category}\n\n| Rule | At most | Reports | Runs on | Source |\n|---|---|---|---|---|\n${rows.join("\n")}\n`;
  });
  const introduction = `# Rules

This page is generated from the rules' metadata by \`npm run docs\`; \`GET /v1/rules\` serves the same list. Each
language's reasons and fixes are in [its profile](../profiles). "At most" is the severity before
[calibration](policy.md#calibration), and a rule may report less where it is less sure. The parsed languages are all
but SQL and those of [scripts and infrastructure](infrastructure.md).
`;
  await expect([introduction, ...sections].join("\n")).toMatchFileSnapshot("../../../docs/rules.md");
});
