import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

/** A folder may import only from those after it. docs/architecture.md lists them in the same order. */
const LAYERS = [...readFileSync("docs/architecture.md", "utf8").matchAll(/^\| `src\/(\w+)`/gm)].map(([, name]) => name);
const KNOW_THEIR_RUNTIME = /^(entry|apps\/cli|adapters\/stores\/disk)\//;

const imports = readdirSync("src", { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .flatMap((path) =>
    [
      ...readFileSync(join("src", path), "utf8").matchAll(
        /(?:^(?:import|export|\})[^\n"]*|\bimport\()"([^"]+)"\)?[;.]/gm,
      ),
    ].map(([, specifier]) => ({
      from: path.replaceAll(sep, "/"),
      specifier,
      file: specifier.startsWith(".") ? join(dirname(path), specifier).replaceAll(sep, "/") : null,
      to: specifier.startsWith(".") ? relative("src", join("src", dirname(path), specifier)).split(sep)[0] : null,
    })),
  );

test("the architecture lists every folder", () => {
  expect(LAYERS.toSorted()).toEqual(readdirSync("src").sort());
});

test("imports point one way", () => {
  const across = imports.filter(({ to }) => LAYERS.includes(to));
  expect(across.length).toBeGreaterThan(1000);
  const upward = across.filter(({ from, to }) => LAYERS.indexOf(to) < LAYERS.indexOf(from.split("/")[0]));
  expect(upward).toEqual([]);
});

test("only the entries and the command know their runtime", () => {
  const bound = imports.filter(({ specifier }) => /^(node|cloudflare):/.test(specifier));
  expect(bound).not.toEqual([]);
  expect(bound.filter(({ from }) => !KNOW_THEIR_RUNTIME.test(from))).toEqual([]);
});

test("no files import each other in a circle, even for types", () => {
  const cleared = new Set();
  const targets = new Map();
  for (const { from, file } of imports) if (file) targets.set(from, [...(targets.get(from) ?? []), file]);
  const visit = (file, trail) => {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(" > ")];
    if (cleared.has(file)) return [];
    cleared.add(file);
    return (targets.get(file) ?? []).flatMap((next) => visit(next, [...trail, file]));
  };
  expect([...targets.keys()].flatMap((file) => visit(file, []))).toEqual([]);
});
