import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** Installed whole, these would take the package past 100 MB, so it holds the part that it uses. */
const BUNDLED_ONLY = ["@cantoo/fontkit", "@cantoo/pdf-lib", "bullmq", "openai"];

test("`dependencies` holds what src imports at run time", async () => {
  const { metafile } = await build({
    entryPoints: readdirSync("src", { recursive: true })
      .filter((path) => /(?<!\.d)\.tsx?$/.test(path))
      .map((path) => `src/${path}`),
    bundle: true,
    external: ["*"],
    format: "esm",
    outdir: "unwritten",
    write: false,
    metafile: true,
  });
  const imported = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ path }) => !/^(\.|node:|cloudflare:)/.test(path))
    .map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  expect([...new Set(imported)].filter((name) => !(name in dependencies)).sort()).toEqual(BUNDLED_ONLY);
});
