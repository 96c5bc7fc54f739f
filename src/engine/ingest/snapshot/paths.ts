/** The path from the repository's root, or null if it is absolute or climbs out. The root itself is "". */
export function normalisePath(path: string): string | null {
  if (/^(?:\/|[A-Za-z]:\/)/.test(path)) return null;
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return null;
    } else if (part !== "" && part !== ".") {
      parts.push(part);
    }
  }
  return parts.join("/");
}
