import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A private folder that goes when the command ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
