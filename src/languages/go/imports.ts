import type { ImportFact } from "../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../code/graph/file.ts";
import { joinPath, type Project } from "../../code/graph/modules/project.ts";
import type { NameResolver } from "../../code/graph/modules/system.ts";
import type { ImportChecker } from "../../code/names/imports.ts";
import type { Repository } from "../../code/names/table.ts";
import { folderOf } from "../../shared/paths.ts";

const isWithin = (module: string, prefix: string): boolean => `${module}/`.startsWith(`${prefix}/`);

export class GoImports implements ImportChecker {
  readonly #project: Project;
  readonly #repository: Repository;

  constructor({ project }: NameResolver, repository: Repository) {
    this.#project = project;
    this.#repository = repository;
  }

  async targetsOf(file: GraphFile, { module }: ImportFact): Promise<string[]> {
    const { path, own, required } = this.#manifestOf(file);
    if (!module || !path || !isWithin(module, own) || module === own) return [];
    const isOthers = required.some((one) => one.length > own.length && isWithin(module, one));
    return isOthers ? [] : [`${joinPath(folderOf(path), module.slice(own.length))}/`];
  }

  async undeclared(file: GraphFile, { module }: ImportFact): Promise<{ name: string; manifest: string } | null> {
    const { path, own, required } = this.#manifestOf(file);
    // The standard library's paths have no dot in their first part.
    if (!module || !path || !/^[^/.]+\.[^/]+\//.test(module) || [own, ...required].some((one) => isWithin(module, one)))
      return null;
    const hasWorkspace = this.#repository.paths.some((one) => one.endsWith("go.work"));
    const isLeftOut =
      /^\/\/ ?(go:|\+)build /m.test(await this.#repository.read(file.path)) || /(^|\/)(_|testdata\/)/.test(file.path);
    return hasWorkspace || isLeftOut ? null : { name: module, manifest: path };
  }

  #manifestOf(file: GraphFile): { path: string | undefined; own: string; required: string[] } {
    const path = this.#project.nearest(file.path, /^go\.mod$/);
    const text = this.#project.text(path ?? "") ?? "";
    const required = Array.from(text.matchAll(/([^\s"]+)"? v\d/g), (match) => match[1] ?? "");
    return { path, own: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "", required };
  }
}
