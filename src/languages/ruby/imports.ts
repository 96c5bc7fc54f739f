import type { ImportFact } from "../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../code/graph/file.ts";
import { joinPath } from "../../code/graph/modules/project.ts";
import type { ImportChecker } from "../../code/names/imports.ts";
import { folderOf } from "../../shared/paths.ts";

/** Only `require_relative` says where its file lies. */
export class RubyImports implements ImportChecker {
  async targetsOf(file: GraphFile, { module, modifiers }: ImportFact): Promise<string[]> {
    if (!module || module.startsWith("/") || !modifiers.includes("relative")) return [];
    const base = joinPath(folderOf(file.path), module);
    return [base.endsWith(".rb") ? base : `${base}.rb`, `${base}.so`, `${base}.bundle`];
  }
}
