/**
 * A folder for each key, with the files `value.0`, `value.1`… and `list.0`, `list.1`…, none of which ever changes.
 * A writer links a finished file to the next number. That fails if another was first, so no lock is needed.
 */
import { linkSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type Records, tailOf } from "../../../shared/store.ts";
import { lifetimeMs, MAX_RECORD_BYTES, recordTooLarge } from "../limits.ts";
import {
  claimDailyTurn,
  codeOf,
  DAY_MS,
  draftIn,
  fileNameOf,
  makePrivateFolder,
  namesIn,
  PRIVATE_FILE,
  unlessMissing,
} from "./files.ts";

const entrySchema = z.object({
  id: z.string(),
  text: z.string(),
  expiresAt: z.number(),
  /** All before it had expired. */
  isFirst: z.boolean(),
});
type LogEntry = z.infer<typeof entrySchema>;
type Log = "value" | "list";

/** Runs work on the disk, and turns its failure into a `Problem`. */
export type Attempt = <T>(work: () => T) => Promise<T>;

function readLog(folder: string, log: Log): { live: LogEntry[]; next: string } {
  let entries: LogEntry[] = [];
  for (let number = 0; ; number++) {
    const path = join(folder, `${log}.${number}`);
    const text = unlessMissing(() => readFileSync(path, "utf8"));
    if (text === undefined) return { live: (entries.at(-1)?.expiresAt ?? 0) > Date.now() ? entries : [], next: path };
    const entry = entrySchema.parse(JSON.parse(text));
    if (entry.isFirst) entries = [];
    entries.push(entry);
  }
}

/** Adds the entry unless one with its id is live, and returns the text that the id then has. A value is renewed. */
function add(folder: string, log: Log, id: string, text: string, ttlSeconds: number): string {
  if (Buffer.byteLength(text) > MAX_RECORD_BYTES) throw recordTooLarge();
  for (;;) {
    const { live, next } = readLog(folder, log);
    const held = live.find((entry) => entry.id === id);
    if (held && (log === "list" || held.text !== text)) return held.text;
    const entry: LogEntry = { id, text, expiresAt: Date.now() + lifetimeMs(ttlSeconds), isFirst: live.length === 0 };
    const draft = draftIn(folder);
    makePrivateFolder(folder);
    try {
      writeFileSync(draft, JSON.stringify(entry), { mode: PRIVATE_FILE, flush: true });
      linkSync(draft, next);
      return text;
    } catch (error) {
      // Another command has taken the number, or has deleted the key.
      if (codeOf(error) !== "EEXIST" && codeOf(error) !== "ENOENT") throw error;
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

function isLive(folder: string): boolean {
  return readLog(folder, "list").live.length > 0 || readLog(folder, "value").live.length > 0;
}

/** It is moved first, so that nobody sees half of it. */
function remove(root: string, folder: string): void {
  const removed = draftIn(root);
  unlessMissing(() => renameSync(folder, removed));
  rmSync(removed, { recursive: true, force: true });
}

function removeExpired(root: string): void {
  for (const name of namesIn(root)) {
    const folder = join(root, name);
    try {
      const stats = statSync(folder);
      if (stats.isDirectory() && Date.now() - stats.mtimeMs > DAY_MS && !isLive(folder)) remove(root, folder);
    } catch {
      // What cannot be read may still be wanted, so it stays.
    }
  }
}

export function diskRecords(root: string, team: string, attempt: Attempt): Records {
  const folderOf = (key: string): string => join(root, fileNameOf(team, key));
  return {
    create: (key, value, ttlSeconds) =>
      attempt(() => {
        if (claimDailyTurn(join(root, "swept"))) removeExpired(root);
        return add(folderOf(key), "value", "", value, ttlSeconds) === value;
      }),
    read: (key) => attempt(() => readLog(folderOf(key), "value").live[0]?.text ?? null),
    append: (key, entryId, value, ttlSeconds) =>
      attempt(() => {
        add(folderOf(key), "list", entryId, value, ttlSeconds);
      }),
    list: (key) => attempt(() => readLog(folderOf(key), "list").live.map(({ text }) => text)),
    tail: (key, count, before) =>
      attempt(() =>
        tailOf(
          readLog(folderOf(key), "list").live.map(({ text }) => text),
          count,
          before,
        ),
      ),
    holds: (keys) => attempt(() => keys.map((key) => isLive(folderOf(key)))),
    delete: (key) =>
      attempt(() => {
        const wasLive = isLive(folderOf(key));
        remove(root, folderOf(key));
        return wasLive;
      }),
  };
}
