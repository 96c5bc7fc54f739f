/** Finds a removed import that only loaded a module, while the file goes on using the module. */
import { wordPattern } from "../../../../code/names/table.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code } from "../../../../shared/wording.ts";
import { changedMatching, removedEvidence } from "../../both-sides.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { ChangedRepository } from "../names/repository.ts";

const LOADS = /^\s*(require|import\s+\w+\.)/;
/** More than this in one change is a deliberate sweep. */
const MAX_REMOVED = 4;

export async function lostLoads(source: Source, { file, parsed, change }: ChangeContext): Promise<LineHit[]> {
  const { names } = source.language;
  const repository = ChangedRepository.of(change);
  if (!names?.leftUnloaded || !repository.isWhole || changedMatching(file, "old", LOADS).length === 0) return [];
  if (change.files.flatMap((one) => changedMatching(one, "old", LOADS)).length > MAX_REMOVED) return [];
  // An import that is added may stand in for the removed one.
  if (changedMatching(file, "new", /^\s*require/).length > 0) return [];
  const [old] = parsed.sources("old");
  const hits: LineHit[] = [];
  for (const removed of old?.all("import") ?? []) {
    const oldLine = old?.lineAt(removed.start) ?? 0;
    const { module } = removed;
    if (!module || !file.isRemoved(oldLine)) continue;
    const loadsIt = new RegExp(`\\b(require|import|from|autoload).*${wordPattern(module.split(/[./]/).at(-1) ?? "")}`);
    if (change.files.some((one) => changedMatching(one, "new", loadsIt).length > 0)) continue;
    const use = await names.leftUnloaded(removed, source, file.path, repository);
    if (!use) continue;
    const line = source.lineAt(use.start);
    hits.push({
      line: file.placeOfRemoval(oldLine),
      severity: "Medium",
      confidence: 75,
      title: `${code(module)} is no longer loaded, but is still used`,
      detail: `Line ${line} uses ${code(source.textOf(use))}, and nothing that this file loads brings it in. It fails unless another file happens to have loaded it first.`,
      fix: `Keep the import of ${code(module)}.`,
      evidence: [
        removedEvidence(file, oldLine),
        { file: file.path, line, quote: file.lineAt(line) ?? "", note: "used" },
      ],
    });
  }
  return hits;
}
