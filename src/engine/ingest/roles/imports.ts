/** Follows imports into the files that claim to be tests, examples or scripts. It reads text, so a hunk will do. */
import { registry } from "../../../languages/index.ts";
import { addTo } from "../../../shared/collections.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { normalisePath } from "../snapshot/snapshot.ts";
import type { Layout } from "./layout.ts";

const FOLDER_MODULE = /\/(index|__init__|mod)$/;

function moduleOf(path: string): string {
  return (registry.languageOf(path) ? path.replace(/\.\w+$/, "") : path).toLowerCase();
}

function familyOf(path: string): string | undefined {
  return registry.dialectOf(path)?.family;
}

/** The names from `a/b/c` to `c`. */
function endingsOf(name: string): string[] {
  return name.split("/").map((_, at, names) => names.slice(at).join("/"));
}

/** The names under which a claimed file can be imported. */
interface ClaimedNames {
  byPath: Map<string, string[]>;
  byEnding: Map<string, string[]>;
}

export class ClaimedModules {
  readonly #layout: Layout;
  /** Every file under the last parts of its names. A repository's thousands are looked at only when one is asked for. */
  readonly #byLastPart = new Map<string, string[]>();
  readonly #claimed = new Map<string, ClaimedNames>();

  constructor(paths: readonly string[], layout: Layout) {
    this.#layout = layout;
    for (const path of paths) {
      const dialect = registry.dialectOf(path);
      if (!dialect) continue;
      const module = moduleOf(path);
      const [own, folder] = [baseName(module), baseName(folderOf(module))];
      addTo(this.#byLastPart, own, path);
      if (own !== folder && (dialect.traits.importsFolders || FOLDER_MODULE.test(module)))
        addTo(this.#byLastPart, folder, path);
    }
  }

  /** Of the files that a name which ends like this one could mean. */
  #namesLike(wanted: string): ClaimedNames {
    const last = baseName(wanted);
    const known = this.#claimed.get(last);
    if (known) return known;
    const claimed: ClaimedNames = { byPath: new Map(), byEnding: new Map() };
    this.#claimed.set(last, claimed);
    for (const path of this.#byLastPart.get(last) ?? []) {
      const claim = this.#layout.roleClaimOf(path);
      if (!claim || claim.strength === "certain") continue;
      const module = moduleOf(path);
      const names = [module, module.replace(FOLDER_MODULE, "")];
      if (claim.folder !== null && registry.dialectOf(path)?.traits.importsFolders) names.push(folderOf(module));
      // An import must spell the part that makes the claim, or `db` would be taken for `test/db`.
      const before = folderOf(claim.folder ?? path).length;
      for (const name of new Set(names)) {
        addTo(claimed.byPath, name, path);
        for (const ending of endingsOf(name))
          if (ending.length >= name.length - before - 1) addTo(claimed.byEnding, ending, path);
      }
    }
    return claimed;
  }

  /** The claimed files that a text of the file at `path` imports. */
  importedBy(path: string, text: string): string[] {
    const imported = registry.languageOf(path)?.text.signs?.imports?.(text) ?? [];
    const found = imported.flatMap((name) => {
      const full = name.startsWith(".") ? normalisePath(`./${folderOf(path)}/${name}`) : normalisePath(name);
      const module = moduleOf(full ?? "");
      const { byPath, byEnding } = this.#namesLike(module);
      if (name.startsWith(".")) return byPath.get(module) ?? [];
      // The import may start with the name of the project, which no folder has.
      const fromRoot = registry.dialectOf(path)?.traits.importsFolders ? endingsOf(module) : [];
      return [...(byEnding.get(module) ?? []), ...fromRoot.flatMap((one) => byPath.get(one) ?? [])];
    });
    return [...new Set(found)].filter((one) => familyOf(one) === familyOf(path));
  }
}

/** A word that whoever imports the file from outside its folder must spell. */
export function wordFor(path: string, layout: Layout): string {
  return baseName(layout.roleClaimOf(path)?.folder ?? path.replace(/\.\w+$/, ""));
}

/** The paths that a text imports by spelling them from its own folder. */
export function relativeImportsOf(path: string, text: string): string[] {
  const imported = registry.languageOf(path)?.text.signs?.imports?.(text) ?? [];
  return imported.flatMap((name) => (name.startsWith(".") && normalisePath(`./${folderOf(path)}/${name}`)) || []);
}
