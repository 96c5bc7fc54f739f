/** Kotlin's properties and Java's getters and setters are the same members under other names. */

/** `total` for `getTotal` and `setTotal`, and `url` for `getURL`. */
export function propertyOf(accessor: string): string | undefined {
  return /^[gs]et([A-Z].*)/.exec(accessor)?.[1]?.replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase());
}

export function accessorOf(verb: "get" | "set", property: string): string {
  if (/^is[A-Z]/.test(property)) return verb === "get" ? property : `set${property.slice(2)}`;
  return verb + property.charAt(0).toUpperCase() + property.slice(1);
}
