/** The Python of notebooks, and the uses of Python's names in Jinja and Django templates. */
import { type MemberNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import { type RegionReader, RegionWriter } from "../../code/syntax/regions.ts";
import { usesInTags } from "../curly-tags.ts";

/** A template calls what it names, with arguments that it does not always show, so each use is a call with a spread. */
export const readJinja: RegionReader = (text) => {
  const writer = new RegionWriter(text);
  for (const { at, path, isHelper, isRaw } of usesInTags(text)) {
    if (path.some((name) => KEYWORD.test(name))) continue;
    for (let length = isHelper ? 1 : 2; length <= path.length; length++)
      writer.markup(at, `${path.slice(0, length).join(".")}(*_)`);
    // A variable's value is out of view, and whoever marks one as safe has nearly always cleaned it.
    if (isRaw && path[0] === "request") writer.markup(at, `mark_safe(${path.join(".")})`);
  }
  return writer.finish();
};

const KEYWORD =
  /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|None|True|False)$/;

/** The strings of one code cell, each at its offset in the file. */
type Cell = Array<{ at: number; text: string }>;

function field(node: ValueNode | undefined, ...names: string[]): ValueNode | undefined {
  const named = (inner: ValueNode | undefined, wanted: string): ValueNode | undefined =>
    inner?.type === "Object"
      ? inner.members.find(({ name }: MemberNode) => name.type === "String" && name.value === wanted)?.value
      : undefined;
  return names.reduce(named, node);
}

const itemsOf = (node: ValueNode | undefined): ValueNode[] =>
  node?.type === "Array" ? node.elements.map(({ value }) => value) : node ? [node] : [];
const stringOf = (node: ValueNode | undefined): string | undefined =>
  node?.type === "String" ? node.value : undefined;

function cellsOf(notebook: ValueNode): Cell[] {
  return itemsOf(field(notebook, "cells"))
    .filter((cell) => stringOf(field(cell, "cell_type")) === "code")
    .map((cell) =>
      itemsOf(field(cell, "source")).map((line) => ({ at: line.loc.start.offset, text: stringOf(line) ?? "" })),
    );
}

/** Jupyter indents a cell's lines by four spaces and Colab by eight. Outputs lie deeper. */
function cellsInHunk(hunk: string): Cell[] {
  const cells: Cell[] = [[]];
  let isCode = true;
  let isSource = !/^\s*"(source|outputs|text|data|metadata)":/.test(hunk);
  for (const { 0: line, index } of hunk.matchAll(/^.+$/gm)) {
    const [, key, value] = /^\s*"([\w/+.-]+)": (?:"(\w+)")?/.exec(line) ?? [];
    const [, string] = /^(?: {4}| {8})("(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"),?$/.exec(line) ?? [];
    if (key === "cell_type") isCode = value === "code";
    if (key) isSource = key === "source";
    if (key === "source") cells.push([]);
    if (string && isCode && isSource) cells.at(-1)?.push({ at: index, text: stringOf(parse(string).body) ?? "" });
  }
  return cells;
}

/** IPython's own commands become statements that do nothing. */
function withoutMagic(line: string): string {
  return line.replace(/^(\s*)[%!?].*|^(\s*)[\w.]+\?+$/, "$1$2pass").replace(/^(\s*[\w, ]+=\s*)[%!].*/, "$1_");
}

function writeCell(writer: RegionWriter, cell: Cell): void {
  const lines = cell.flatMap(({ at, text }) =>
    text
      .replace(/\r?\n$/, "")
      .split(/\r?\n/)
      .map((line) => ({ at, line })),
  );
  if (/^%%(?!time|capture|prun)/.test(lines[0]?.line ?? "")) return;
  let depth = 0;
  let continuesMagic = false;
  for (const [number, { at, line }] of lines.entries()) {
    // Inside brackets, a line may start with the operator `%` or `!=`.
    const code: string = continuesMagic ? "" : depth > 0 && !/^[%!]\w/.test(line) ? line : withoutMagic(line);
    continuesMagic = code !== line && line.endsWith("\\");
    depth = Math.max(0, depth + code.split(/[([{]/).length - code.split(/[)\]}]/).length);
    // The last expression of a cell is shown, so it has an effect.
    if (code !== line || (number === lines.length - 1 && /^[\w.[\]'" =<>!,]+$/.test(line) && !/^\s| = /.test(line)))
      writer.markup(at, code);
    else writer.script(at, code);
  }
}

export const readNotebook: RegionReader = (text, isWhole) => {
  const writer = new RegionWriter(text);
  let cells: Cell[];
  try {
    const notebook = isWhole ? parse(text).body : undefined;
    const kernel =
      stringOf(field(notebook, "metadata", "kernelspec", "language")) ??
      stringOf(field(notebook, "metadata", "language_info", "name"));
    if (kernel && !/python/i.test(kernel)) return writer.finish("its cells are not in Python");
    if (notebook && !field(notebook, "cells")) return writer.finish("it is not a notebook of format 4");
    cells = notebook ? cellsOf(notebook) : cellsInHunk(text);
  } catch {
    return writer.finish("it is not valid JSON");
  }
  // The kernel, `%run` and cells that were deleted all supply names.
  if (isWhole) writer.markup(0, "from IPython import *");
  for (const cell of cells) writeCell(writer, cell);
  return writer.finish();
};
