import { expect, test } from "vitest";
import { reviewChange } from "../../support/repository.ts";

/** Two tight groups of files, joined only through `gate.ts`. */
function cluster(folder, hub) {
  const member = (at) => {
    const next = (at + 1) % 12;
    const uses = at === 11 ? "" : `import { ${folder}${next} } from "./m${next}";\n`;
    return [
      `src/${folder}/m${at}.ts`,
      `import { ${hub} } from "./hub";\n${uses}export function ${folder}${at}() {\n  return ${hub}() + ${at === 11 ? 0 : `${folder}${next}()`};\n}\n`,
    ];
  };
  return {
    [`src/${folder}/hub.ts`]: `export function ${hub}() {\n  return 1;\n}\n`,
    ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => member(at))),
  };
}

const FILES = {
  ...cluster("shop", "price"),
  ...cluster("mail", "render"),
  "src/shop/hub.ts": 'import { cross } from "../gate";\nexport function price() {\n  return cross();\n}\n',
  "src/gate.ts": `import { mail5 } from "./mail/m5";\nexport function cross() {\n${"  log();\n".repeat(70)}  return mail5();\n}\n`,
  "src/loop/a.ts": 'import { b } from "./b";\nexport const a = () => b();\n',
  "src/loop/b.ts": 'import { a } from "./a";\nexport const b = () => a();\n',
  "test/mail.test.ts": 'import { mail0 } from "../src/mail/m0";\ntest("mail", () => expect(mail0()).toBe(1));\n',
};

test("graph=build describes the whole repository", async () => {
  const { architecture } = await reviewChange(FILES, { "README.md": "Hello\n" }, "graph=build");
  expect(
    architecture.hubs
      .map(({ name, callers }) => `${name} ${callers}`)
      .slice(0, 2)
      .sort(),
  ).toEqual(["price 12", "render 12"]);
  expect(architecture.untested_hubs.map(({ name }) => name)).toEqual(["price"]);
  expect(architecture.bridges).toContain("src/gate.ts");
  expect(new Set(architecture.communities.map(({ name }) => name))).toEqual(
    new Set(["src/shop", "src/mail", "src/loop"]),
  );
  expect(architecture.cycles).toEqual([["src/loop/a.ts", "src/loop/b.ts"]]);
  expect(architecture.large_functions).toEqual([{ name: "cross", file: "src/gate.ts", line: 2, lines: 73 }]);
});

test("a finding on a bridge weighs more, and one that is reached widely does too", async () => {
  const swallow = (path) => ({ [path]: FILES[path].replace("  return", "  try { save(); } catch {}\n  return") });
  const scoreIn = async (path) =>
    (await reviewChange(FILES, swallow(path))).findings.find(({ rule }) => rule === "swallowed-error").score;
  expect(await scoreIn("src/mail/m0.ts")).toBe(30);
  // Bridge 1.3 and untested 1.2; then a radius of 20 or more, 1.2.
  expect(await scoreIn("src/gate.ts")).toBe(46.8);
  expect(await scoreIn("src/mail/hub.ts")).toBe(36);
});
