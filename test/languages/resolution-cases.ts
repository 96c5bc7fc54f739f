import { expect, test } from "vitest";
import { createMemoryStore } from "../../src/adapters/stores/memory.ts";
import { ChangeGraph } from "../../src/code/graph/change-graph.ts";
import { isCall } from "../../src/code/graph/file.ts";
import { snapshotOfFiles } from "../../src/engine/ingest/snapshot/files.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { registry } from "../../src/languages/index.ts";
import { hunk } from "../support/diffs.ts";
import { review } from "../support/service.ts";
import { unlimited } from "../support/syntax.ts";

const MARK = / +@(def|call|likely)$/;

/** Files are written one after another, each under a line `== path`. */
export function filesOf(text) {
  const [, ...parts] = text.replace(/\n *$/, "\n").split(/^== (.*)\n/m);
  return parts.flatMap((path, at) => (at % 2 ? [] : [[path, parts[at + 1].replace(/\n$/, "").split("\n")]]));
}

function read(text) {
  const marks = [];
  const files = {};
  for (const [file, lines] of filesOf(text)) {
    for (const [at, line] of lines.entries())
      if (MARK.test(line)) marks.push({ file, line: at + 1, kind: MARK.exec(line)[1], code: line.replace(MARK, "") });
    files[file] = `${lines.map((line) => line.replace(MARK, "")).join("\n")}\n`;
  }
  const calls = marks.filter(({ kind }) => kind !== "def");
  const expected = calls.map(({ file, line, kind }) => ({
    file,
    line,
    precision: kind === "call" ? "resolved" : "inferred",
  }));
  return { files, target: marks.find(({ kind }) => kind === "def"), expected: listed(expected) };
}

function listed(callers) {
  const likely = callers.filter(({ precision }) => precision !== "name");
  return [...new Set(likely.map(({ file, line, precision }) => `${file}:${line} ${precision}`))].sort();
}

async function callersInWholeScope(files, { file, line, code }) {
  const { impact } = await review({ diff: hunk(file, `-${code} \n+${code}`, line), files }, "model=off");
  return listed(impact.symbols.findLast((symbol) => symbol.line === line).callers);
}

async function callersInFocusedScope(files, { file, line }) {
  const graph = await ChangeGraph.build({
    kinds: registry,
    moduleSystems: await registry.loadModuleSystems(),
    repository: await snapshotOfFiles(files),
    isWholeRepository: true,
    files: [
      { path: file, oldPath: file, status: "modified", oldText: () => files[file], added: [line], removed: [line] },
    ],
    chooseScope: () => "focused",
    assets: diskAssets,
    cache: createMemoryStore().open("team").cache,
    budget: unlimited(),
    onProgress() {},
  });
  const { symbol } = graph.changes.findLast(
    ({ symbol }) => symbol.definition.line === line && symbol.kind !== "variable",
  );
  const calls = graph.after.usesOf(symbol).filter(({ reference }) => isCall(reference));
  return listed(
    calls.map(({ reference, precision }) => ({ file: reference.file.path, line: reference.line, precision })),
  );
}

/**
 * Each case is a repository. `@def` ends the line that declares a symbol, `@call` each line with a resolved call of it
 * and `@likely` each with an inferred one. No other line may count as a caller, in either scope.
 */
export function resolves(cases) {
  test.each(Object.entries(cases))("%s", async (_name, text) => {
    const { files, target, expected } = read(text);
    expect(expected).not.toEqual([]);
    expect(await callersInWholeScope(files, target), "whole").toEqual(expected);
    expect(await callersInFocusedScope(files, target), "focused").toEqual(expected);
  });
}
