/** The diff, with its findings on their lines. */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Finding, Review } from "../../../contract/report.ts";
import { groupBy } from "../../../shared/collections.ts";
import { plural } from "../../../shared/wording.ts";
import { Capped } from "../ui/capped.tsx";
import { Lazy } from "../ui/lazy.tsx";
import { Prose, toneOf } from "../ui/text.tsx";
import { FileView, type ScrollRequest, type ShownFile } from "./file-view.tsx";
import { type Filter, FilterBar, matches, NO_FILTER, wantsWhole } from "./filter-bar.tsx";
import { heightOf } from "./rows.ts";

/** Single keys, except while the user types or a dialog is open. */
function useShortcuts(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [actions]);
}

interface Props {
  review: Review;
  filter: Filter;
  jump: ScrollRequest | null;
  onFilter(filter: Filter): void;
  onShow(finding: Finding): void;
}

/** Files with findings come first, the worst at the top; then source, and then the rest. */
function filesToShow(
  { report, patches }: Review,
  findings: readonly Finding[],
  filter: Filter,
): Array<ShownFile & { height: number }> {
  const byPath = groupBy(findings, ({ file }) => file);
  const sourceFirst = report.files.toSorted((a, b) => Number(b.role === "source") - Number(a.role === "source"));
  const files = new Map(sourceFirst.map((file) => [file.path, file]));
  const patchOf = new Map(patches.map(({ path, patch }) => [path, patch]));
  const paths = new Set([...byPath.keys(), ...[...files.keys()].filter((path) => wantsWhole(path, filter))]);
  return [...paths].map((path) => {
    const [patch, own, isWhole] = [patchOf.get(path) ?? "", byPath.get(path) ?? [], wantsWhole(path, filter)];
    return { path, file: files.get(path), patch, findings: own, isWhole, height: heightOf(patch, own.length, isWhole) };
  });
}

export function Changes({ review, filter, jump, onFilter, onShow }: Props): JSX.Element {
  const all = review.report.findings;
  const findings = useMemo(() => all.filter((finding) => matches(finding, filter)), [all, filter]);
  const files = useMemo(() => filesToShow(review, findings, filter), [review, findings, filter]);
  const search = useRef<HTMLInputElement>(null);
  const at = findings.findIndex(({ fingerprint }) => fingerprint === jump?.fingerprint);
  const current = findings[at];
  const showAt = (place: number): void => {
    const finding = findings.at(place % findings.length);
    if (finding) onShow(finding);
  };
  useShortcuts({ j: () => showAt(at + 1), k: () => showAt(Math.max(at, 0) - 1), "/": () => search.current?.focus() });
  const index = useRef<HTMLElement>(null);
  // Only the list is scrolled, since the page is on its way to the finding itself.
  useLayoutEffect(() => {
    const list = index.current;
    const entry = list?.querySelector('[aria-current="true"]')?.getBoundingClientRect();
    if (!list || !entry) return;
    const { top, bottom } = list.getBoundingClientRect();
    list.scrollTop += Math.min(0, entry.top - top) + Math.max(0, entry.bottom - bottom);
  }, [current]);

  return (
    <>
      <FilterBar findings={all} filter={filter} searchRef={search} onFilter={onFilter} />
      <div class={all.length > 0 ? "changes with-index" : "changes"}>
        {all.length > 0 && (
          <nav ref={index} class="index" aria-label="Findings">
            <p class="hint" role="status">
              {findings.length === all.length
                ? plural(all.length, "finding")
                : `${findings.length} of ${plural(all.length, "finding")}`}
            </p>
            <Capped items={findings} first={Math.max(30, at + 1)}>
              {(shown) =>
                shown.map((finding) => (
                  <button
                    key={finding.fingerprint}
                    type="button"
                    class={`entry tone-${toneOf(finding)}`}
                    aria-current={finding === current}
                    onClick={() => onShow(finding)}
                  >
                    <span class="dot" />
                    <span>
                      {finding.cleared ? (
                        <s>
                          <Prose text={finding.title} />
                        </s>
                      ) : (
                        <Prose text={finding.title} />
                      )}
                    </span>
                    <span class="hint clip">{`${finding.severity} · ${finding.file.split("/").at(-1)}:${finding.line}`}</span>
                  </button>
                ))
              }
            </Capped>
          </nav>
        )}
        {/* A new filter starts afresh, so that what has been scrolled past is not drawn again. */}
        <div class="files" key={JSON.stringify(filter)}>
          {files.map((shown, place) => (
            <Lazy key={shown.path} height={shown.height} isWanted={place === 0 || shown.path === current?.file}>
              {() => <FileView shown={shown} jump={shown.path === current?.file ? jump : null} isFirst={place === 0} />}
            </Lazy>
          ))}
          {files.length === 0 && (
            <div class="panel empty">
              {review.report.files.length === 0 ? "The diff is empty. " : "Nothing matches the filter. "}
              {review.report.files.length > 0 && (
                <button type="button" class="button small" onClick={() => onFilter(NO_FILTER)}>
                  Show everything
                </button>
              )}
            </div>
          )}
        </div>
      </div>
    </>
  );
}
