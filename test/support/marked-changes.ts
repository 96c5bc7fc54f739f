import { changeCases } from "./change-cases.ts";

/** `== path` starts a file, and `-` and `+` stand before the lines that the change removes and adds. */
function sidesOf(text) {
  const files = text
    .split(/^== /m)
    .slice(1)
    .map((part) => part.trimEnd().split("\n"));
  const side = (lines, other) =>
    lines
      .filter((line) => !line.startsWith(other))
      .map((line) => `${line.replace(/^[-+]/, "")}\n`)
      .join("");
  const before = files.map(([path, ...lines]) => [path, side(lines, "+")]).filter(([, old]) => old !== "");
  const edits = files
    .filter(([, ...lines]) => lines.some((line) => /^[-+]/.test(line)))
    .map(([path, ...lines]) => [path, side(lines, "-")]);
  return [{ "README.md": "# Shop\n", ...Object.fromEntries(before) }, Object.fromEntries(edits)];
}

/** `changeCases` with each commit as one marked text: `[name, text, expected?]`. */
export function markedCases(rule, { faulty, safe }) {
  const unfold = ([name, text, expected]) => [name, ...sidesOf(text), expected];
  changeCases(rule, { faulty: faulty.map(unfold), safe: safe.map(unfold) });
}
