/** The aliases of Vite and SvelteKit. Their settings are code, so only entries that spell out a folder are read. */
import { joinPath, type Project } from "../../code/graph/modules/project.ts";
import { folderOf } from "../../shared/paths.ts";

/** `"@": target`, or `find: "@", replacement: target`. The target runs to the next entry. */
const ENTRY =
  /(?:\bfind:\s*["']([^"'\n]+)["'],\s*replacement|["']([^"'\n]+)["']|(?<![\w$])([\w$]+))\s*:\s*((?:[\w.]+\(\s*|new URL\(\s*|(?:__dirname|import\.meta\.dirname|process\.cwd\(\)),\s*){0,5}(?:["'][^"'\n]*["'](?:,\s*(?=["'][^"'\n]*["']\s*[,)]))?){1,5})/g;
const MAX_SECTION = 4000;

/** The text inside the brackets after `alias:`. */
function aliasSection(text: string): string {
  const opening = /\balias\s*:\s*[[{]/.exec(text);
  const rest = opening ? text.slice(opening.index + opening[0].length).slice(0, MAX_SECTION) : "";
  let depth = 1;
  for (const { 0: bracket, index } of rest.matchAll(/[[\]{}]/g)) {
    depth += bracket === "[" || bracket === "{" ? 1 : -1;
    if (depth === 0) return rest.slice(0, index).replace(/^\s*\/\/.*/gm, "");
  }
  return "";
}

function aliasesIn(path: string, project: Project): Array<[name: string, folder: string]> {
  return [...aliasSection(project.text(path) ?? "").matchAll(ENTRY)].map(([, found, quoted, bare, target = ""]) => {
    const parts = [...target.matchAll(/["']([^"']*)["']/g)].map(([, part]) => part);
    return [found ?? quoted ?? bare ?? "", joinPath(folderOf(path), parts.join("/"))];
  });
}

/** Where a specifier may lead, as paths from the repository's root. */
export function bundlerTargets(from: string, specifier: string, project: Project): string[] {
  const vite = project.nearest(from, /^vite\.config\./);
  const svelte = project.nearest(from, /^svelte\.config\./);
  const aliases = [vite, svelte].flatMap((path) => (path ? aliasesIn(path, project) : []));
  if (svelte) aliases.push(["$lib", joinPath(folderOf(svelte), "src/lib")]);
  return aliases.flatMap(([written, folder]) => {
    const name = written.replace(/\/\*?$/, "");
    const fits = `${specifier}/`.startsWith(`${name}/`);
    return fits ? [joinPath(folder.replace(/\/\*$/, ""), specifier.slice(name.length))] : [];
  });
}
