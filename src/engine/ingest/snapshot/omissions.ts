/** Which files of a repository have no text that can be read, and what the report says of them. */
import { type Gap, gap } from "../../../contract/gaps.ts";
import { MEGABYTE } from "../../../shared/bytes.ts";
import { type FileKind, isBinary, isLibraryCopy, isSourceByName, isTable, isUtf16WithoutBom, kindOf } from "./kinds.ts";
import type { ArchiveLimits } from "./limits.ts";

type Reason = "outside" | "large" | "unreadable" | "utf16" | "full";

export interface Omission {
  path: string;
  reason: Reason;
  /** Whether it may hold callers. */
  isSource: boolean;
}

const NAMES_SHOWN = 5;
const NAME_LENGTH = 120;
/** An archive can list far more than a report has room for. */
const MAX_PATHS = 100;
const MAX_PATH_LENGTH = 1024;

/** One gap for each reason, with source named first. */
export function describeOmissions(omissions: readonly Omission[], limits: ArchiveLimits): Gap[] {
  const openings: Record<Reason, string> = {
    outside: "Archive entries whose paths are absolute or lead outside it were skipped",
    large: `Source files over ${limits.fileBytes / MEGABYTE} MB were not read`,
    unreadable: "Source files that are binary or hard links were not read",
    utf16: "Files in UTF-16 with no byte order mark were not read",
    full: `The archive's text does not fit into ${limits.keptBytes / MEGABYTE} MB compressed, so some files were not read`,
  };
  const ordered = omissions.toSorted((left, right) => Number(right.isSource) - Number(left.isSource));
  return Object.entries(openings).flatMap(([reason, opening]) => {
    const paths = ordered.filter((omission) => omission.reason === reason).map(({ path }) => path);
    if (paths.length === 0) return [];
    const names = paths.slice(0, NAMES_SHOWN).map((path) => JSON.stringify(path.slice(0, NAME_LENGTH)));
    const rest = paths.length - names.length;
    const text = `${opening}: ${names.join(", ")}${rest > 0 ? ` and ${rest.toLocaleString("en-US")} more` : ""}.`;
    return [
      gap(
        "snapshot-partial",
        text,
        paths.slice(0, MAX_PATHS).map((path) => path.slice(0, MAX_PATH_LENGTH)),
      ),
    ];
  });
}

export interface ArchivedFile {
  size: number;
  isSource: boolean;
  isBinary: boolean;
  /** What to report if the store turns out not to hold its text; null if nobody would miss it. */
  reason: Reason | null;
}

/** The reason is `full` for a file whose text can be kept. Of a large file, `bytes` need only be a sample. */
export function describeFile(
  path: string,
  size: number,
  bytes: Uint8Array,
  limits: ArchiveLimits,
): ArchivedFile & { kind: FileKind } {
  const kind = kindOf(path, bytes);
  const file = { size, kind, isSource: kind === "source", isBinary: isBinary(bytes) };
  if (size > limits.fileBytes)
    return {
      ...file,
      isSource: file.isSource && !isLibraryCopy(path) && !isTable(bytes),
      reason: isSourceByName(path) ? "large" : null,
    };
  if (!file.isBinary) return { ...file, reason: "full" };
  const isMisread = kind !== "other" && isUtf16WithoutBom(bytes);
  return { ...file, isBinary: !isMisread, reason: isMisread ? "utf16" : isSourceByName(path) ? "unreadable" : null };
}
