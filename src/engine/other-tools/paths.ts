/** Which file of the repository a tool means. It ran on another machine, in a folder that its log seldom names. */
import { groupBy } from "../../shared/collections.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { type Change, isWholeRepository } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";

/** `elsewhere` is a file that the change does not touch. */
export type Whereabouts = ChangedFile | "elsewhere" | "unknown";

const INSTALLED = /\/(node_modules|site-packages|dist-packages|vendor)\//;
const MAX_DEPTH = 64;

/** With `/` between its names. It starts with one if it does not start in the tool's own folder. */
function pathOf(uri: string): string {
  const decoded = uri.replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get("") ?? run);
  const written = decoded.replaceAll("\\", "/").replace(/^file:(?=[^/])/i, "");
  const names: string[] = [];
  let isOutside = /^(\/|[a-z][\w+.-]*:\/)/i.test(written);
  for (const name of written.replace(/^file:/i, "").split("/")) {
    if (name === "..") isOutside = names.pop() === undefined || isOutside;
    else if (name !== "" && name !== ".") names.push(name);
  }
  return (isOutside ? "/" : "") + names.slice(-MAX_DEPTH).join("/");
}

/** `/a/b/c` has `/`, `/a/` and `/a/b/`. */
function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
}

/** The URIs of one run are read together, since each that is plain shows where the repository lay. */
export function whereaboutsOf(uris: ReadonlySet<string>, change: Change): Map<string, Whereabouts> {
  const isWhole = isWholeRepository(change);
  const known = new Set([...change.files.map(({ path }) => path), ...(change.snapshot?.list() ?? [])]);
  const byName = groupBy(known, baseName);
  const paths = new Map(Array.from(uris, (uri) => [uri, known.has(uri) ? uri : pathOf(uri)]));
  const absolute = [...paths.values()].filter((path) => path.startsWith("/"));
  const rootOf = (path: string): string | undefined =>
    foldersAbove(path).find((folder) => known.has(path.slice(folder.length)));
  const roots = new Set(absolute.map(rootOf));
  const held = new Map<string, number>();
  for (const folder of absolute.flatMap(foldersAbove)) held.set(folder, (held.get(folder) ?? 0) + 1);

  const fromRoot = (path: string): Whereabouts => {
    const own = rootOf(path);
    if (own === undefined) return isWhole ? "unknown" : "elsewhere";
    // `/ci/repo/build/index.js` is not the top `index.js`, once another file has shown `/ci/repo/` to be the root.
    const isBelowRoot = foldersAbove(own).some((folder) => folder !== own && folder !== "/" && roots.has(folder));
    const rest = path.slice(own.length);
    const file = change.file(rest);
    if (!file || isBelowRoot || INSTALLED.test(own)) return "elsewhere";
    // A bare name proves little, if the tool also read files beside the folder that would be the root.
    const hasNeighbours = (held.get(`${folderOf(own.slice(0, -1))}/`) ?? 0) > (held.get(own) ?? 0);
    return !isWhole && !rest.includes("/") && hasNeighbours ? "unknown" : file;
  };
  const fromOwnFolder = (path: string): Whereabouts => {
    if (known.has(path)) return change.file(path) ?? "elsewhere";
    // The tool may have run in a folder below the top.
    const fitting = (byName.get(baseName(path)) ?? []).filter((one) => one.endsWith(`/${path}`));
    const [file] = fitting.flatMap((one) => change.file(one) ?? []);
    if (file) return isWhole && fitting.length === 1 ? file : "unknown";
    return isWhole && fitting.length === 0 ? "unknown" : "elsewhere";
  };
  return new Map(
    Array.from(paths, ([uri, path]) => [uri, path.startsWith("/") ? fromRoot(path) : fromOwnFolder(path)]),
  );
}
