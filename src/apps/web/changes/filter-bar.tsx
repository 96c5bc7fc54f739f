import type { JSX, Ref } from "preact";
import type { Finding } from "../../../contract/report.ts";
import { SEVERITIES, type Severity } from "../../../contract/vocabulary.ts";
import { groupBy } from "../../../shared/collections.ts";
import { SEVERITY_TONES } from "../ui/badge.tsx";
import { Icon } from "../ui/icon.tsx";
import { Select } from "../ui/select.tsx";
import type { Filter } from "./filter.ts";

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
