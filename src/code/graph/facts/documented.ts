/** The types of fields that only a doc comment gives. */
import type { Assign, Class, Type } from "../../syntax/nodes.ts";
import type { Source } from "../../syntax/source.ts";

/** The fields that the comment just above a declaration types. */
export function documentedBy(node: Assign | Class, source: Source): Array<{ name: string | undefined; type: Type }> {
  const pattern = source.language.declarations.documentedFields;
  const comment = pattern && source.comments.findLast(({ end }) => end <= node.start);
  if (!pattern || !comment || source.text.slice(comment.end, node.start).trim() !== "") return [];
  return [...source.textOf(comment).matchAll(pattern)].map(({ groups, index }) => {
    const start = comment.start + index;
    const name = groups?.type?.replaceAll("\\", ".") ?? "";
    return { name: groups?.name, type: { kind: "type", name, args: [], start, end: start + 1, parent: node } };
  });
}
