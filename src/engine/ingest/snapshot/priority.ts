/** Which files keep their text when a repository does not fit. */

import { isMigration, LANGUAGES, registry, unreviewableByName } from "../../../languages/index.ts";
import { baseName, folderOf } from "../../../shared/paths.ts";
import { type FileKind, isTranslationPath } from "./kinds.ts";

/** The first is given up last. */
const PRIORITIES = [
  "changed",
  "foundation",
  "beside the change",
  "source in its area",
  "source",
  "changed bulk",
  "settings",
  "other",
  "documentation",
  "bulk",
] as const;
type Priority = (typeof PRIORITIES)[number];

const SCHEMA = /\.(?:prisma|proto|graphqls?|gql|ddl|dbml)$|^(?:schema|structure|openapi|swagger)\.\w+$/i;
const TEAM_RULES = /^(?:CLAUDE\.md|AGENTS\.md|REVIEW\.md|CODEOWNERS|\.deep-review\.json)$/;
const DOCUMENT = /\.(?:mdx?|rst|adoc|txt|ipynb)$/i;
const BULK = /\.(?:map|svg|snap|csv|tsv)$/i;
const MANIFESTS = LANGUAGES.flatMap(({ text }) => text.packages?.manifests.map(([path]) => path) ?? []);

/** What a change anywhere may rest on: the schema, migrations, manifests and the team's rules. */
function isFoundation(path: string): boolean {
  const name = baseName(path);
  if (TEAM_RULES.test(name) || registry.isModuleConfig(path) || MANIFESTS.some((one) => one.test(path))) return true;
  return (SCHEMA.test(name) || isMigration(path)) && !DOCUMENT.test(name);
}

/** Two folders deep, which in most repositories is one package. */
function areaOf(path: string): string {
  return folderOf(path).split("/", 2).join("/");
}

function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\..*|^test_|_(?:test|spec)\..*|Tests?\..*/g, "");
}

/** Lower for the file that is kept longer. An archive's paths may have a top folder that `changed` lacks. */
export function rankingFor(changed: readonly string[]): (path: string, kind: FileKind) => number {
  const paths = new Set(changed);
  const [folders, areas, stems] = [folderOf, areaOf, stemOf].map((part) => new Set(changed.map(part)));

  function priorityOf(path: string, kind: FileKind): Priority {
    const spellings = [path, path.slice(path.indexOf("/") + 1)];
    const isChanged = spellings.some((one) => paths.has(one));
    if (kind !== "source" && (isTranslationPath(path) || BULK.test(path) || unreviewableByName(path)))
      return isChanged ? "changed bulk" : "bulk";
    if (isChanged) return "changed";
    if (isFoundation(path) && !unreviewableByName(path)) return "foundation";
    if (DOCUMENT.test(path)) return "documentation";
    if (stems?.has(stemOf(path)) || spellings.some((one) => folders?.has(folderOf(one)))) return "beside the change";
    if (kind !== "source") return kind === "project" ? "settings" : "other";
    return spellings.some((one) => areas?.has(areaOf(one))) ? "source in its area" : "source";
  }

  return (path, kind) => PRIORITIES.indexOf(priorityOf(path, kind));
}
