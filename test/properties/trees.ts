import fc from "fast-check";

const NAME_PIECES = [
  "a",
  "b",
  "b/",
  "a/",
  "dev/null",
  " ",
  " b/",
  "é",
  "文",
  "🦀",
  '"',
  "\\",
  "\t",
  "\n",
  "-",
  "@@",
  "'",
  "*",
  ".ts",
  "#",
];
const LINES = [
  "",
  " ",
  "a",
  "b",
  "\tc ",
  "é文",
  "-- a/x",
  "++ b/x",
  "@@ -1 +1 @@",
  "diff --git a/x b/x",
  "\\ No newline at end of file",
  "-",
  "- ",
  "```",
  "From 1",
];

/** Only files' names end in `~` or a space, so no path is both a file and a folder. */
export const pathOf = (...more) =>
  fc
    .tuple(fc.array(fc.constantFrom(...NAME_PIECES, ...more), { maxLength: 5 }), fc.constantFrom("~", "~ ", "~.py"))
    .map(([pieces, end]) => pieces.join("") + end);

export const lines = fc.array(fc.constantFrom(...LINES), { maxLength: 25, size: "max" });

export const file = fc.record({
  lines,
  ending: fc.constantFrom("\n", "\n", "\r\n"),
  isOpenEnded: fc.boolean(),
  isExecutable: fc.boolean(),
});

export const textOf = ({ lines, ending, isOpenEnded }) =>
  lines.join(ending) + (isOpenEnded || lines.length === 0 ? "" : ending);
