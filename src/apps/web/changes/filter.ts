import type { Finding } from "../../../contract/report.ts";
import type { Severity } from "../../../contract/vocabulary.ts";

export interface Filter {
  /** None means all. */
  severities: readonly Severity[];
  category?: Finding["category"];
  text: string;
}

export const NO_FILTER: Filter = { severities: [], text: "" };

function hasWords(haystack: string, text: string): boolean {
  const lower = haystack.toLowerCase();
  return text
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

export function matches(finding: Finding, { severities, category, text }: Filter): boolean {
  const { id, file, title, detail, rule } = finding;
  return (
    (severities.length === 0 || severities.includes(finding.severity)) &&
    (!category || category === finding.category) &&
    hasWords(`${id} ${file} ${title} ${detail} ${rule}`, text)
  );
}

/** Such a file is shown with all of its diff. Any other shows only the lines around its findings. */
export function wantsWhole(path: string, { severities, category, text }: Filter): boolean {
  return severities.length === 0 && !category && hasWords(path, text);
}
