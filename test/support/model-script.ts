import { hunk } from "./diffs.ts";

export const PAGE = hunk(
  "src/page.js",
  " function page(items, n) {\n-  checkRange(n);\n+  const last = items[items.length];\n   return last;\n }",
  10,
);

export const claim = (fields) => ({
  file: "src/page.js",
  line: 11,
  quote: "items[items.length]",
  removed: false,
  title: "The index is one past the end",
  detail: "It is always undefined.",
  support: [],
  suggested_fix: "Use `items.at(-1)`.",
  replacement: "",
  quick_check: "",
  convention: "",
  area: "correctness",
  kind: "fault",
  severity: "High",
  effort: "XS",
  confidence: 80,
  ...fields,
});

export const contextOf = (body) => body.messages[0].content[0].text;
export const briefOf = (body) => body.messages[0].content.at(-1).text;
export const partOf = (body) => /^# Your part: (\w+)/.exec(briefOf(body))[1];
export const roundOf = (body) => (body.messages.length - 1) / 2;

/** A verifier's reply. `judge` gets each claim's line of the brief, and gives what differs from upholding it. */
export function verdicts(judge = () => ({})) {
  return (body) => {
    const all = [...briefOf(body).matchAll(/^(K\d+) at .*claimed (\w+).*/gm)].map(([line, id, severity]) => ({
      claim: id,
      reason: "Followed it through.",
      result: "upheld",
      severity,
      same_as: "",
      ...judge(line),
    }));
    return { json: { verdicts: all } };
  };
}

/** Replies by part: claims, a stand-in reply, or a function giving either. Others find nothing and uphold all. */
export function script(parts = {}) {
  return async (body) => {
    const entry = { verifier: verdicts(), ...parts }[partOf(body)] ?? parts.others ?? [];
    const reply = typeof entry === "function" ? await entry(body) : entry;
    return Array.isArray(reply) ? { json: { findings: reply } } : reply;
  };
}
