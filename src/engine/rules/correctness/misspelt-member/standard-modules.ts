/** Finds a name that is taken from a standard module which has no such name. */
import type { Node } from "../../../../code/syntax/nodes.ts";
import { enclosing } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code } from "../../../../shared/wording.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { ChangedRepository } from "../names/repository.ts";

interface Taken {
  node: Node;
  module: string;
  name: string;
}

/** What an expression stands for, if it starts with a name that only an import binds. */
function importedAs(node: Node, source: Source): string | null {
  if (node.kind === "member") {
    const owner = importedAs(node.object, source);
    return owner && `${owner}.${node.name}`;
  }
  const [only, other] = node.kind === "name" ? (source.variables.of(node)?.bindings ?? []) : [];
  if (node.kind !== "name" || only?.node.kind !== "import" || other) return null;
  const { module, names } = only.node;
  const name = names.find(({ alias }) => alias === node.name)?.name;
  // `import a.b` binds `a`.
  if (name === "*" || !name) return module?.startsWith(`${node.name}.`) ? node.name : module;
  return `${module}.${name}`;
}

function takenIn(source: Source, isAdded: (node: Node) => boolean): Taken[] {
  const members = source.all("member").filter(isAdded);
  return [
    ...members.map((node) => ({ node, module: importedAs(node.object, source) ?? "", name: node.name })),
    ...source
      .all("import")
      .filter(isAdded)
      .flatMap((node) => node.names.map(({ name }) => ({ node, module: node.module ?? "", name }))),
  ];
}

/** A module of the project may hide the standard one, and code may add the name or ask whether it is there. */
async function mayExist({ node, module, name }: Taken, repository: ChangedRepository): Promise<boolean> {
  const isCaught = enclosing(node, "try")?.handlers.some(({ types }) =>
    types.some((type) => /Attribute|Import/.test(type.name)),
  );
  const namesake = new RegExp(`(^|/)${module.split(".", 1).join()}(\\.\\w+|/__init__\\.\\w+)$`);
  if (isCaught || repository.paths.some((path) => namesake.test(path))) return true;
  const last = module.split(".").at(-1);
  const added = new RegExp(`\\b${last}(\\.${name}\\s*=[^=]|,\\s*["']${name}["'])|\\bsetattr\\(\\s*${last}\\b`);
  for await (const { text } of repository.mentioning(name)) if (added.test(text)) return true;
  return false;
}

export async function lackedByModules(source: Source, { file, change }: ChangeContext): Promise<LineHit[]> {
  const { modules, strayMembers } = source.language.library.builtIns ?? {};
  if (
    !modules ||
    !source.whole ||
    !change.snapshot?.hasAllSource ||
    source.all("import").some(({ wildcard }) => wildcard)
  )
    return [];
  const hits: LineHit[] = [];
  for (const taken of takenIn(source, ({ end }) => file.isAdded(source.lineAt(end - 1)))) {
    const { node, module, name } = taken;
    const meant = strayMembers?.[`${module}.${name}`];
    const offered = Object.hasOwn(modules, module) ? modules[module]?.split(/\s+/) : meant ? [] : undefined;
    if (!offered || offered.includes(name) || !/^[a-zA-Z]\w*$/.test(name) || !/[a-z]/.test(name)) continue;
    const title = `${code(module)} has no ${code(name)}`;
    if (hits.some((hit) => hit.title === title) || (await mayExist(taken, ChangedRepository.of(change)))) continue;
    const nearest = meant ?? nearestName(name, offered);
    hits.push({
      line: source.lineAt(node.end - 1),
      title,
      detail: `By the file's imports this is the standard library's ${code(module)}, and nothing in the repository adds the name, so this fails when it runs.`,
      fix: nearest ? `Use ${code(nearest)}.` : "Correct the name or the import.",
    });
  }
  return hits;
}
