import { MEGABYTE } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import type { ArchiveLimits } from "./limits.ts";

const CURE = "Send a tar or tar.gz file, such as the output of `git archive --format=tar.gz HEAD`.";

const OTHER_FORMATS: readonly (readonly [name: string, magic: string])[] = [
  ["a zip file", "PK\x03\x04"],
  ["a zip file", "PK\x05\x06"],
  ["a 7z file", "7z\xbc\xaf"],
  ["a RAR file", "Rar!\x1a"],
  ["compressed with bzip2", "BZh"],
  ["compressed with xz", "\xfd7zXZ"],
  ["compressed with zstd", "\x28\xb5\x2f\xfd"],
  ["compressed with gzip twice", "\x1f\x8b"],
  ["a git bundle", "# v2 git bundle"],
];

/** For bytes that do not start as a tar does. */
export function notTar(head: Uint8Array): Problem {
  const start = String.fromCharCode(...head.subarray(0, 16));
  const format = OTHER_FORMATS.find(([, magic]) => start.startsWith(magic))?.[0];
  return new Problem(
    "unsupported_archive",
    `The archive is ${format ?? (start ? "not a tar file" : "empty")}. ${CURE}`,
  );
}

export function damaged(cause: string): Problem {
  return new Problem(
    "damaged_archive",
    `The archive is damaged or cut off: ${cause}. Create it again and send all of it.`,
  );
}

export function tooLarge(excess: string): Problem {
  const cure = "Leave out dependencies, build output and data, or send only the folders that the change concerns.";
  return new Problem("archive_too_large", `The archive ${excess}. ${cure}`, 413);
}

export function unpacksTooFar(limits: ArchiveLimits): Problem {
  return tooLarge(`unpacks to more than ${limits.unpackedBytes / MEGABYTE} MB`);
}
