/** A file for each entry, holding `[expiresAt, value]` as JSON. Its time of modification is its last use. */
import { appendFileSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type BlobCache, type Cache, someOf } from "../../../shared/store.ts";
import { lifetimeMs, MAX_RECORD_BYTES } from "../limits.ts";
import { claimDailyTurn, DAY_MS, draftIn, fileNameOf, makePrivateFolder, namesIn, PRIVATE_FILE } from "./files.ts";

const BLOCK_BYTES = 4096;
/** The share of the room that a sweep leaves free, and so what may be written before the next. */
const HEADROOM = 1 / 4;
const UNUSED_MS = 30 * DAY_MS;

const entrySchema = z.tuple([z.number(), z.string()]);
const blocksOf = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES);

function read(path: string, now: Date): string | null {
  let value: string | null = null;
  try {
    const [expiresAt, text] = entrySchema.parse(JSON.parse(readFileSync(path, "utf8")));
    if (expiresAt <= now.getTime()) return null;
    value = text;
    utimesSync(path, now, now);
  } catch {
    // A missing or damaged entry is a miss, and one that cannot be touched is still a hit.
  }
  return value;
}

function evict(folder: string, keptBlocks: number): void {
  const files = namesIn(folder).flatMap((name) => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    return stats ? [{ name, usedAt: stats.mtimeMs, blocks: blocksOf(stats.size) }] : [];
  });
  let blocks = 0;
  for (const file of files.sort((left, right) => right.usedAt - left.usedAt)) {
    blocks += file.blocks;
    if (blocks > keptBlocks || Date.now() - file.usedAt > UNUSED_MS) rmSync(join(folder, file.name), { force: true });
  }
}

export function diskCache(root: string, team: string, maxBytes: number): Cache & BlobCache {
  const folder = join(root, "entries");
  const pathOf = (key: string): string => join(folder, fileNameOf(team, key));

  /** The tally has a byte for each block written since the last sweep, so that few commands list the entries. */
  function keepWithinBounds(writtenBlocks: number): void {
    const tally = join(root, "written");
    appendFileSync(tally, ".".repeat(writtenBlocks), { mode: PRIVATE_FILE });
    const room = blocksOf(maxBytes);
    if (statSync(tally).size <= room * HEADROOM && !claimDailyTurn(join(root, "swept"))) return;
    rmSync(tally, { force: true });
    evict(folder, room * (1 - HEADROOM));
  }

  return {
    async getMany(keys) {
      const now = new Date();
      return keys.map((key) => read(pathOf(key), now));
    },
    getSome: async (keys) => someOf(keys, (key) => read(pathOf(key), new Date())),
    holds: async (keys) => keys.map((key) => read(pathOf(key), new Date()) !== null),
    async putMany(entries, ttlSeconds) {
      if (entries.length === 0) return;
      try {
        makePrivateFolder(folder);
        const draft = draftIn(folder);
        let blocks = 0;
        for (const [key, value] of entries) {
          if (value.length > MAX_RECORD_BYTES) continue;
          const bytes = Buffer.from(JSON.stringify([Date.now() + lifetimeMs(ttlSeconds), value]));
          writeFileSync(draft, bytes, { mode: PRIVATE_FILE });
          renameSync(draft, pathOf(key));
          blocks += blocksOf(bytes.length);
        }
        keepWithinBounds(blocks);
      } catch {
        // A cache may lose anything.
      }
    },
  };
}
