import type { JSX, Ref } from "preact";
import type { Finding } from "../../../contract/report.ts";
import { SEVERITIES, type Severity } from "../../../contract/vocabulary.ts";
import { groupBy } from "../../../shared/collections.ts";
import { Icon } from "../ui/icon.tsx";
import { Select } from "../ui/select.tsx";
import { placeOf, SEVERITY_TONES } from "../ui/text.tsx";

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
  const { id, title, detail, rule } = finding;
  return (
    (severities.length === 0 || severities.includes(finding.severity)) &&
    (!category || category === finding.category) &&
    hasWords(`${id} ${placeOf(finding)} ${finding.severity} ${finding.category} ${title} ${detail} ${rule}`, text)
  );
}

/** Such a file is shown with all of its diff. Any other shows only the lines around its findings. */
export function wantsWhole(path: string, { severities, category, text }: Filter): boolean {
  return severities.length === 0 && !category && hasWords(path, text);
}

interface Props {
  findings: readonly Finding[];
  filter: Filter;
  searchRef: Ref<HTMLInputElement>;
  onFilter(filter: Filter): void;
}

export function FilterBar({ findings, filter, searchRef, onFilter }: Props): JSX.Element {
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  const categories = [...new Set(findings.map(({ category }) => category))].sort();
  const { severities } = filter;
  const toggle = (severity: Severity): void =>
    onFilter({
      ...filter,
      severities: severities.includes(severity)
        ? severities.filter((one) => one !== severity)
        : [...severities, severity],
    });
  return (
    <div class="filters">
      <div class="search">
        <Icon name="search" />
        <input
          ref={searchRef}
          type="search"
          aria-label="Filter by file or text"
          placeholder="Filter by file or text"
          value={filter.text}
          onKeyDown={(event) => {
            if (event.key !== "Escape") return;
            // The browser would empty it, and the filter is wanted for the keys that follow.
            event.preventDefault();
            event.currentTarget.blur();
          }}
          onInput={({ currentTarget }) => onFilter({ ...filter, text: currentTarget.value })}
        />
      </div>
      {SEVERITIES.filter((severity) => bySeverity.has(severity)).map((severity) => (
        <button
          key={severity}
          type="button"
          class={`button tone-${SEVERITY_TONES[severity]}`}
          aria-pressed={severities.includes(severity)}
          onClick={() => toggle(severity)}
        >
          <span class="dot" />
          {severity} <span class="hint">{bySeverity.get(severity)?.length}</span>
        </button>
      ))}
      {categories.length > 0 && (
        <Select
          label="Category"
          none="All"
          choices={categories}
          value={filter.category}
          onChange={(category) => onFilter({ ...filter, category })}
        />
      )}
      {findings.length > 0 && (
        <span class="aside hint shortcuts">
          <kbd>j</kbd>
          <kbd>k</kbd> next and previous <kbd>/</kbd> filter
        </span>
      )}
    </div>
  );
}
