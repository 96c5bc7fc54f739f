import { MEGABYTE } from "../../../shared/bytes.ts";

export interface ArchiveLimits {
  /** Past any of these three, the archive is refused. */
  unpackedBytes: number;
  entries: number;
  pathCharacters: number;
  /** A larger file is listed, but its text is not kept. */
  fileBytes: number;
  /** The memory for all kept text, compressed, with its index. It holds about twice as much source. */
  keptBytes: number;
}

export const ARCHIVE_LIMITS: ArchiveLimits = {
  unpackedBytes: 512 * MEGABYTE,
  entries: 100_000,
  pathCharacters: 16_000_000,
  fileBytes: MEGABYTE,
  keptBytes: 24 * MEGABYTE,
};

/** Some monorepos keep their own packages in `packages/node_modules`, so that they import each other by name. */
const IGNORED = /(?:^|\/)(?:(?:\.git|(?<!(?:^|\/)packages\/)node_modules|__MACOSX)(?:\/|$)|\._[^/]*$)/;

/** It is no part of the repository, wherever it lies. */
export function isIgnored(path: string): boolean {
  return IGNORED.test(path);
}
