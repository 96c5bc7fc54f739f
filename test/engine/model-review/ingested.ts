import { createMemoryStore } from "../../../src/adapters/stores/memory.ts";
import { ingest } from "../../../src/engine/ingest/change.ts";
import { readDiff } from "../../../src/engine/ingest/diff/read-diff.ts";
import { snapshotOfFiles } from "../../../src/engine/ingest/snapshot/files.ts";
import { RULES } from "../../../src/engine/rules/index.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { Budget } from "../../../src/shared/budget.ts";
import { makeRepository } from "../../support/git.ts";

export const budget = (ms = 10_000) => new Budget(ms, new AbortController().signal);

/** Without `files`, only the hunks are known. */
export async function ingested({ diff, files = null, title = null, description = null }) {
  return ingest(
    { diff: readDiff(diff), snapshot: files && (await snapshotOfFiles(files)), conventions: null, title, description },
    { language: null, rules: RULES, assets: diskAssets, cache: createMemoryStore().open("test").cache },
  );
}

/** A real commit's diff and the files after it. */
export function change(before, edits) {
  const repository = makeRepository(before);
  repository.commit(edits);
  const files = Object.fromEntries(Object.entries({ ...before, ...edits }).filter(([, text]) => text !== null));
  return { diff: repository.git("diff", "-M", "HEAD~1", "HEAD"), files };
}
