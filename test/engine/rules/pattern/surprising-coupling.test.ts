import { changeCases } from "../../../support/change-cases.ts";

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => make(at)));
const FILES = {
  ...many(12, (at) => [`src/core/c${at}.ts`, `export function core${at}() {}\n`]),
  ...many(12, (at) => [
    `src/web/w${at}.ts`,
    `import { core${at} } from "../core/c${at}";\nexport function web${at}() {\n  core${at}();\n}\n`,
  ]),
  "src/text/pad.ts": "export function pad() {}\n",
};
const using = (name, path) => ({
  "src/core/c0.ts": `import { ${name} } from "${path}";\nexport function core0() {\n  ${name}();\n}\n`,
});

changeCases("surprising-coupling", {
  faulty: [
    [
      "a lower layer that reaches up",
      FILES,
      using("web5", "../web/w5"),
      { severity: "Low", line: 1, title: "`src/core` now depends on `src/web`, which depends on it" },
    ],
  ],
  safe: [
    ["a first use of an independent folder", FILES, using("pad", "../text/pad")],
    [
      "one more use in the usual direction",
      FILES,
      { "src/web/new.ts": 'import { core1 } from "../core/c1";\ncore1();\n' },
    ],
  ],
});
