import { Problem } from "../../shared/problem.ts";

export const USAGE =
  "Use `/review owner/repo#12` or `/review group/project!12`, with options such as `depth=quick` or `focus=security` after it.";

/** The text after `/review`, as the API's options. Slack wraps a link in brackets and escapes three characters. */
export function optionsIn(text: string): Array<[name: string, value: string]> {
  const typed = text
    .replace(/<([^<>|]+)(\|[^<>]*)?>/g, "$1")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
  const [pr, ...words] = typed.replaceAll("`", " ").trim().split(/\s+/);
  if (!pr || pr === "help") throw new Problem("usage", USAGE);
  const options = words.map((word): [string, string] => {
    // Slack and phones turn two hyphens into a dash.
    const [, name, value] = /^[-\u2013\u2014]*([\w.-]+)=(.+)$/.exec(word) ?? [];
    if (!name || !value) throw new Problem("usage", `Each option is written as \`name=value\`. ${USAGE}`);
    return [name.replaceAll("-", "_"), value];
  });
  const fixed = options.find(([name]) => ["format", "fail_on", "patches", "change_id"].includes(name));
  if (fixed) throw new Problem("usage", `\`${fixed[0]}\` has no meaning in Slack. Leave it out.`);
  return [["pr", pr], ...options];
}
