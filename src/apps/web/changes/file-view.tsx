import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Finding, Report } from "../../../contract/report.ts";
import { Icon } from "../ui/icon.tsx";
import { Lazy } from "../ui/lazy.tsx";
import { Badge, LineCounts, Prose, sentenceCase, toneOf } from "../ui/text.tsx";
import { Code } from "./code.tsx";
import { cardIdOf, FindingCard } from "./finding-card.tsx";
import { blocksOf, type Row, type RowBlock, rowsOf } from "./rows.ts";

/** A new object for each request, so that the same finding can be asked for twice. */
export interface ScrollRequest {
  fingerprint: string;
}

export interface ShownFile {
  path: string;
  /** Absent for a file that has a finding and is not part of the change. */
  file?: Report["files"][number];
  patch: string;
  findings: Finding[];
  isWhole: boolean;
}

const SIGNS = { added: "+", removed: "−", context: "" };

function drawRow(row: Row, language: string | null): JSX.Element {
  if (row.kind === "finding")
    return (
      <FindingCard key={row.finding.fingerprint} finding={row.finding} isOutside={row.isOutside} language={language} />
    );
  if (row.kind === "break") return <div class="break">{row.text}</div>;
  return (
    <div class={`line ${row.kind}${row.flag ? ` flagged tone-${toneOf(row.flag)}` : ""}`}>
      <span>{row.old}</span>
      <span>{row.new}</span>
      <span>{SIGNS[row.kind]}</span>
      <Code text={row.text} language={language} />
    </div>
  );
}

function Rows({ block, language }: { block: RowBlock; language: string | null }): JSX.Element {
  // The same nodes are not compared again.
  return useMemo(() => <>{block.rows.map((row) => drawRow(row, language))}</>, [block, language]);
}

function emptyNote({ file, patch }: ShownFile): string | null {
  if (file?.skipped) return `Not reviewed: ${file.skipped}`;
  return file && !patch ? "No lines changed." : null;
}

/** `jump` is given only if its finding is in this file. */
export function FileView({
  shown,
  jump,
  isFirst,
}: {
  shown: ShownFile;
  jump: ScrollRequest | null;
  isFirst: boolean;
}): JSX.Element {
  const { path, file, patch, findings, isWhole } = shown;
  const [isOpen, setOpen] = useState(true);
  const blocks = useMemo(() => blocksOf(rowsOf(patch, findings, isWhole)), [shown]);
  const note = emptyNote(shown);
  const folder = path.slice(0, path.lastIndexOf("/") + 1);

  useLayoutEffect(() => {
    if (jump) setOpen(true);
  }, [jump]);
  useLayoutEffect(() => {
    const card = jump && isOpen ? document.getElementById(cardIdOf(jump.fingerprint)) : null;
    card?.focus({ preventScroll: true });
    card?.scrollIntoView();
  }, [jump, isOpen]);

  const holdsJump = ({ rows }: RowBlock): boolean =>
    jump !== null && rows.some((row) => row.kind === "finding" && row.finding.fingerprint === jump.fingerprint);
  return (
    <section class="file">
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="chevron" />
          <span class="path">
            {file?.old_path && file.old_path !== path && <span class="hint">{file.old_path} → </span>}
            <span class="hint">{folder}</span>
            {path.slice(folder.length)}
          </span>
          {file?.status !== "modified" && <Badge>{file ? sentenceCase(file.status) : "Not in this change"}</Badge>}
          {file && <LineCounts additions={file.additions} deletions={file.deletions} />}
        </button>
      </h2>
      {isOpen && note && (
        <p class="empty">
          <Prose text={note} />
        </p>
      )}
      {isOpen &&
        blocks.map((block, at) => (
          // What lies just above a jump is drawn with it, or it would push the card off the screen a moment later.
          <Lazy
            key={at}
            height={block.height}
            isWanted={(at === 0 && (isFirst || blocks.length === 1)) || blocks.slice(at, at + 2).some(holdsJump)}
          >
            {() => <Rows block={block} language={file?.language ?? null} />}
          </Lazy>
        ))}
    </section>
  );
}
