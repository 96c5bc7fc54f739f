import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const made: string[] = [];

export function clearScratch(): void {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}

process.once("exit", clearScratch);

/** A private folder that goes when the command ends, or at `clearScratch`. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-"));
  made.push(folder);
  return folder;
}
