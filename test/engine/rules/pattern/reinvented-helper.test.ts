import { changeCases } from "../../../support/change-cases.ts";

const slug = (name, text = "text") =>
  `export function ${name}(${text}: string) {\n  const lower = ${text}.trim().toLowerCase();\n  return lower.replace(/\\W+/g, "-");\n}\n`;
const node = (name) => `export class ${name} extends Node {\n${slug("tagOf").replace("export function", "static")}}\n`;
const pad = (...types) =>
  `public static class Pad {\n${types.map((type) => `  public static void Apply(TextWriter to, ${type} value) {\n    if (value.Length > 0) to.Write(' ');\n    to.Write(value);\n  }\n`).join("")}}\n`;
const report = (name, table) =>
  `export function ${name}(id: string) {\n  const rows = load(id.trim());\n  return rows.filter(Boolean).slice(0, 5);\n}\nfunction load(id: string) {\n  return db.${table}.of(id);\n}\n`;
const FILES = { "src/utils/text.ts": slug("toSlug") };

changeCases("reinvented-helper", {
  faulty: [
    [
      "a sibling's function, as a nit",
      { "src/pages.ts": slug("toSlug") },
      { "src/posts.ts": slug("urlName") },
      { severity: "Low" },
    ],

    [
      "the same body under other names",
      FILES,
      { "src/posts.ts": slug("urlName", "title") },
      { severity: "Medium", evidence: [{ file: "src/posts.ts" }, { file: "src/utils/text.ts" }] },
    ],
    [
      "a namesake of a shared helper",
      FILES,
      { "src/posts.ts": slug("to_slug").replace(".trim()", "") },
      { severity: "Low" },
    ],
  ],
  safe: [
    ["a copy in a migration", FILES, { "src/migrations/0002_slugs.ts": slug("urlName") }],

    [
      "the same text around each file's own function",
      { "src/a.ts": report("topPets", "pets") },
      { "src/b.ts": report("topVets", "vets") },
    ],

    ["a route's own loader", { "src/routes/a/+page.ts": slug("load") }, { "src/routes/b/+page.ts": slug("load") }],
    ["an overload for another type", { "Pad.cs": pad("string") }, { "Pad.cs": pad("string", "StringBuilder") }],
    ["a static method that sibling classes each supply", { "src/a.ts": node("Quote") }, { "src/b.ts": node("Row") }],
    ["another body", FILES, { "src/posts.ts": slug("fileName").replace('"-"', '"_"') }],
    [
      "a helper that is not exported",
      { "src/a.ts": slug("toSlug").replace("export ", "") },
      { "src/posts.ts": slug("urlName") },
    ],
    [
      "a helper of another package",
      { "a/package.json": "{}", "a/text.ts": slug("toSlug"), "b/package.json": "{}" },
      { "b/posts.ts": slug("urlName") },
    ],
  ],
});
