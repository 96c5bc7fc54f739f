import type { CodeRule } from "../rule.ts";

/** Packages re-export their modules this way, and Django's settings extend each other. */
const GATHERS_NAMES = /(^|\/)__init__\.pyi?$|(^|[/_])settings(\/|\.py$|_)/;

export const wildcardImport: CodeRule = {
  id: "wildcard-import",
  summary: "An import brings in every name of a module.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  topics: [{ words: /\b(wildcard|star) imports?\b|`(from \S+ )?import \*`/i, rank: 8 }],
  metr: "style",
  cleanCode: "G24",
  lintedAs: ["F403", "wildcard-import"],
  habit: true,
  *check({ source, show, file }) {
    if (GATHERS_NAMES.test(file.path)) return;
    for (const node of source.all("import")) {
      if (!node.wildcard || /^[^\n]*noqa/.test(source.text.slice(node.end, node.end + 80))) continue;
      yield {
        at: node,
        title: `${show(node)} hides where names come from`,
        detail:
          "A name that the module gains later can silently replace one of this file's, and tools cannot find undefined names.",
      };
    }
  },
};
