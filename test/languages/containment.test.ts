import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { LANGUAGE_NAMES } from "../../src/languages/index.ts";

/** Here the word is something else: a media type, a stream's address, a folder or a command. */
const OTHER_MEANINGS = {
  "apps/http/page.ts": "text/javascript",
  "engine/model-review/trivial.ts": "|terraform|",
  "code/flow/sources.ts": "php:",
  "engine/rules/security/workflow-injection.ts": /python3|"shell"/g,
};
/** These are also a letter, verbs and hazards, so they count only on a line about languages. */
const COMMON_WORDS = ["c", "go", "compose", "sql", "shell"];

const anyOf = (names) => new RegExp(String.raw`(?<![\w@-])(${names.join("|")})(?![\w-])`);
const PLAIN = anyOf(LANGUAGE_NAMES.filter((name) => !COMMON_WORDS.includes(name)));
const namesLanguage = (line) => PLAIN.test(line) || (/language|family/i.test(line) && anyOf(COMMON_WORDS).test(line));

test("the search sees comparisons, tables and imports", () => {
  const lines = ['file.language === "go"', "  ruby: RAILS,", 'import { a } from "../languages/php/flow.ts";'];
  expect(lines.filter(namesLanguage)).toEqual(lines);
});

test("no file outside src/languages names a language", () => {
  const paths = readdirSync("src", { recursive: true }).map((path) => path.replaceAll(sep, "/"));
  const found = paths
    .filter((path) => /\.tsx?$/.test(path) && !path.startsWith("languages/"))
    .flatMap((path) =>
      readFileSync(join("src", path), "utf8")
        .split("\n")
        .filter((line) => !/^\s*(\/[/*]|\*)/.test(line))
        // The rules for SQL read it with its own tokeniser, since it has no common tree.
        .filter((line) => !(path.startsWith("engine/rules/") && line.includes("/languages/sql/")))
        .filter((line) => namesLanguage(line.replaceAll(OTHER_MEANINGS[path] ?? "\0", "")))
        .map((line) => `${path}: ${line.trim()}`),
    );
  expect(found).toEqual([]);
});
