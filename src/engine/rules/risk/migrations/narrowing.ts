/** Comparing the room that two column types have. */

interface Capacity {
  family: "text" | "integer" | "decimal" | "time";
  size: number;
  scale: number;
}

const INTEGER_BYTES: Readonly<Record<string, number>> = { tiny: 1, small: 2, medium: 3, "": 4, big: 8 };
const SHORT_TEXT = 50;
/** What a text type with no stated size holds at the least. */
const LONG_TEXT = 65_535;

function capacityOf(type: string): Capacity | null {
  const [name = "", rest = ""] = type
    .toLowerCase()
    .replace(/^\w+\./, "")
    .split("(");
  const [size, scale = 0] = (rest.replaceAll("_", "").match(/\d+/g) ?? []).map(Number);
  const integer = /^(?:unsigned)?(tiny|small|medium|big|)_?int(?:eger|([248]))?$/.exec(name);
  if (integer) return { family: "integer", size: Number(integer[2] ?? INTEGER_BYTES[integer[1] ?? ""]), scale: 0 };
  if (name === "bytes") return { family: "integer", size: size ?? 4, scale: 0 };
  if (/char|text|string|unicode/.test(name))
    return { family: "text", size: Math.min(size ?? LONG_TEXT, LONG_TEXT), scale: 0 };
  if (/^(numeric|decimal|number)$/.test(name) && size !== undefined)
    return { family: "decimal", size: size - scale, scale };
  return /^(date$|datetime|timestamp)/.test(name) ? { family: "time", size: name === "date" ? 1 : 2, scale: 0 } : null;
}

export function isNarrower(to: string, from: string): boolean {
  const [next, last] = [capacityOf(to), capacityOf(from)];
  if (!next || !last) return false;
  if (next.family !== last.family) return next.family === "integer" && last.scale > 0;
  return next.size < last.size || next.scale < last.scale;
}

/** So small that a column is hardly ever widened to it. */
export function isSmall(type: string): boolean {
  const capacity = capacityOf(type);
  return capacity?.family === "text"
    ? capacity.size <= SHORT_TEXT
    : capacity?.family === "integer" && capacity.size <= 2;
}
