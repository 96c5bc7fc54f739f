import * as z from "zod";
import { byText, groupBy } from "../../../shared/collections.ts";
import { folderOf } from "../../../shared/paths.ts";
import { listed, plural } from "../../../shared/wording.ts";
import { describeArchitecture } from "../../synthesis/impact.ts";
import { partialUpload } from "./file-tools.ts";
import type { SymbolToolContext } from "./symbol-tools.ts";
import { defineTool, type Tool } from "./tool.ts";
import { ROOM, withRest } from "./writer.ts";

const MAX_FOLDERS = 60;
const MAX_DEPTH = 8;

function section(title: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [`${title}: none found.`] : [`${title}:`, ...withRest(rows, rows.length, ROOM / 4)];
}

/** The folders with most source, cut at the depth where the repository has spread out. */
function layout({ graph, writer }: SymbolToolContext): string[] {
  const atDepth = (depth: number): Map<string, string[]> =>
    groupBy(graph.after.side.corpus.paths, (path) => folderOf(path).split("/").slice(0, depth).join("/"));
  let folders = atDepth(1);
  for (let depth = 2; depth <= MAX_DEPTH && folders.size < MAX_FOLDERS / 2; depth++) folders = atDepth(depth);
  const rows = [...folders]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_FOLDERS)
    .sort(([a], [b]) => byText(a, b))
    .map(([folder, { length }]) => `${writer.quote(folder || ".")} ${length}`);
  return [
    "The graph covers only what is near the change, so hubs, bridges and cycles are not known. Source files by folder:",
    ...withRest(rows, folders.size),
  ];
}

export const ARCHITECTURE_TOOL: Tool<SymbolToolContext> = defineTool(
  { name: "architecture", description: "Outlines the repository's structure.", input: z.object({}) },
  async (_, context: SymbolToolContext) => {
    const { graph, writer } = context;
    const architecture = await graph.architecture();
    if (!architecture) return [...layout(context), ...partialUpload(context)];
    const { hubs, bridges, communities, cycles } = describeArchitecture(architecture);
    const quote = (name: string): string => writer.quote(name);
    return [
      ...section(
        "Hubs, the most called functions",
        hubs.map(
          ({ file, line, name, callers }) => `${writer.place(file, line)} ${quote(name)}, ${plural(callers, "caller")}`,
        ),
      ),
      ...section("Bridges, the files that join communities", bridges.map(quote)),
      ...section(
        "Communities, of files that use each other",
        communities.map(
          ({ name, centre, files }) => `${quote(name)}, ${plural(files, "file")} around ${quote(centre)}`,
        ),
      ),
      ...section(
        "Import cycles",
        cycles.map((files) => listed(files.map(quote))),
      ),
      ...partialUpload(context),
    ];
  },
);
