import { expect } from "vitest";
import { contains, forEachChild } from "../../src/code/syntax/shapes.ts";
import { parserFor, unlimited } from "../support/syntax.ts";

function faultsOf({ root, text }) {
  const seen = new Set();
  const faults = [];
  const visit = (node, parent) => {
    const mayLieOutside = parent.decorators?.includes(node) || text.startsWith("<<", parent.start);
    if (seen.has(node)) faults.push(`${node.kind} appears twice`);
    if (node.end < node.start) faults.push(`${node.kind} ends before it starts`);
    if (!contains(parent, node) && !mayLieOutside) faults.push(`${node.kind} lies outside ${parent.kind}`);
    seen.add(node);
    forEachChild(node, visit);
  };
  forEachChild(root, visit);
  return faults;
}

/** The code, and every head and tail of it, lowers to a tree whose nodes are distinct and whose spans nest. */
export async function expectSoundWhenCut(path, code) {
  const parser = await parserFor(path);
  const opening = /^<\?php /.exec(code)?.[0] ?? "";
  for (let cut = opening.length; cut <= code.length; cut++) {
    for (const text of [code.slice(0, cut), opening + code.slice(cut)]) {
      expect(faultsOf(parser.file(text, unlimited())), text).toEqual([]);
    }
  }
}
