/** A line that opens a generic call signature: `<` alone, `<T extends …`, `<T, …` or `<T>(`. */
const OPENS_SIGNATURE = /^\s+<(\s*$|(const )?\w+( extends |,| = |>\())/;
const ENDS_TYPE = /(?<!=)>$|[\]}'"]$|[:|.]\s*\w+$/;
const IS_COMMENT = /^\s*(\/[/*]|\*|$)/;

/**
 * In an interface without semicolons, the grammar takes the `<` of a call signature for type arguments of the result
 * before it, and loses the rest of the file. This puts a `;` in the signature's indentation.
 */
export function prepare(text: string): string {
  if (!/\n[ \t]+<(\r?\n|(const )?\w+( extends |,| = |>\())/.test(text)) return text;
  let previous = "";
  const lines = text.split("\n").map((line) => {
    const needsSeparator = OPENS_SIGNATURE.test(line) && ENDS_TYPE.test(previous);
    if (!IS_COMMENT.test(line)) previous = (line.split(" //", 1)[0] ?? "").trimEnd().slice(-80);
    return needsSeparator ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}
