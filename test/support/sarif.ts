export function logOf(results, run = {}) {
  return { version: "2.1.0", runs: [{ tool: { driver: { name: "Lint" } }, results, ...run }] };
}

/** `file` is a URI or a whole `artifactLocation`. */
export function resultAt(file, startLine, more = {}) {
  const artifactLocation = typeof file === "string" ? { uri: file } : file;
  return {
    ruleId: "R1",
    message: { text: "The value is out of range." },
    locations: [{ physicalLocation: { artifactLocation, region: { startLine } } }],
    ...more,
  };
}
