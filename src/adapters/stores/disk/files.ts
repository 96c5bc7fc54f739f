/** What the disk's cache and records share. Calls are synchronous: for small files that is several times faster. */
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const DAY_MS = 24 * 60 * 60 * 1000;
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** JSON keeps team and key apart, and keeps lone surrogates that UTF-8 would merge. */
export function fileNameOf(team: string, key: string): string {
  return createHash("sha256")
    .update(JSON.stringify([team, key]))
    .digest("hex")
    .slice(0, 40);
}

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
}

/** A name in the folder that no reader looks for. */
export function draftIn(folder: string): string {
  return join(folder, `draft-${randomUUID()}`);
}

/** True for about one caller a day. */
export function claimDailyTurn(marker: string): boolean {
  const last = statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - last < DAY_MS) return false;
  makePrivateFolder(dirname(marker));
  writeFileSync(marker, new Date().toISOString(), { mode: PRIVATE_FILE });
  return true;
}
