import type { Class, Func } from "../../../code/syntax/nodes.ts";
import { declaredName, enclosing, enclosingSymbol, statementsOf } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentsOnLines } from "../../../code/syntax/usage.ts";
import { code } from "../../../shared/wording.ts";
import { isOverride, isPublic, mayOverride, ownerOf, showsLineAbove, startOf } from "../declarations.ts";
import type { ChangeRule } from "../rule.ts";

const MIN_DOCUMENTED = 2;
const SHORT_METHOD = 3;
const USUAL_SHARE = 0.8;
/** Their meaning comes from the language or from a standard interface. */
const SELF_EVIDENT =
  /^(__\w+|main|default|String|Error|Unwrap|Len|Less|Swap|ServeHTTP|Read|Write|Close|to_s|inspect|(get|set|is)[A-Z]\w*)$/;

interface PublicSymbol {
  name: string;
  node: Func | Class;
  source: Source;
  /** `remark` is a comment that is not written as documentation. */
  comment: "documentation" | "remark" | null;
}

function isInterface(node: Func | Class, source: Source): boolean {
  const owner = ownerOf(node);
  if (node.id?.name.startsWith("_")) return false;
  if (!isPublic(source, node) || enclosing(node, "function") || !source.isReal(node)) return false;
  if (node.parent?.kind === "pair" || node.parent?.kind === "collection" || node.parent?.kind === "call") return false;
  if (owner && owner.flavor !== "impl" && source.isReal(owner) && !isPublic(source, owner)) return false;
  if (node.kind === "class")
    return node.flavor !== "impl" && node.flavor !== "module" && !node.modifiers.includes("partial");
  if (node.modifiers.some((modifier) => /^(constructor|get|set)$/.test(modifier))) return false;
  const { capitalMeansPublic, marksOverrides } = source.language.declarations;
  if (capitalMeansPublic && (owner || /^[a-z]/.test(node.receiver?.type?.name ?? ""))) return false;
  return !(marksOverrides === "always" ? isOverride(node) : mayOverride(source, node));
}

/** Undefined when the place for documentation is out of view. */
function commentOf(node: Func | Class, source: Source): PublicSymbol["comment"] | undefined {
  const { docComment } = source.language.style;
  if (docComment === "docstring") {
    const [first] = node.kind === "class" ? node.members : statementsOf(node.body);
    if (!first || !source.isReal(first)) return undefined;
    return first.kind === "literal" && first.type === "string" ? "documentation" : null;
  }
  const start = startOf(node);
  if (!showsLineAbove(source, start)) return undefined;
  const line = source.lineAt(start);
  const comments = commentsOnLines(source, line - 1, source.lineAt((node.id ?? node).start) - 1);
  if (comments.some((comment) => docComment.test(source.text.slice(comment.start, comment.end))))
    return "documentation";
  return comments.length > 0 ? "remark" : null;
}

function publicSymbols(source: Source): PublicSymbol[] {
  return [...source.all("class"), ...source.all("function")].flatMap((node) => {
    const name = declaredName(node);
    const comment = name && !SELF_EVIDENT.test(name) && isInterface(node, source) ? commentOf(node, source) : undefined;
    return name && comment !== undefined ? [{ name, node, source, comment }] : [];
  });
}

/** An alias, or a method of a line or two, says all that a comment would, unless the language expects one. */
function speaksForItself({ node, source }: PublicSymbol): boolean {
  const { style } = source.language;
  if (style.expectsDocs || style.demandsDocs?.test(source.text)) return false;
  if (node.kind === "class") return node.flavor === "alias";
  // Where a compiler builds the reference, teams document every member.
  if (source.language.traits.typedSignatures) return false;
  const { line, endLine } = source.linesOf(node);
  return ownerOf(node) !== null && node.body !== null && node.parameters.length <= 1 && endLine - line <= SHORT_METHOD;
}

/** A symbol is compared with those of its kind: many files document their classes and not their methods. */
function expectsDocs(
  kind: "function" | "class",
  symbols: readonly PublicSymbol[],
  isNew: (one: PublicSymbol) => boolean,
): boolean {
  const source = symbols[0]?.source;
  if (!source) return false;
  const { style } = source.language;
  if (style.demandsDocs?.test(source.text)) return true;
  const peers = symbols.filter(
    (one) => (style.expectsDocs || one.node.kind === kind) && (one.comment !== null || !isNew(one)),
  );
  const documented = peers.filter(({ comment }) => comment === "documentation").length;
  const undocumented = symbols.filter((one) => one.node.kind === kind && one.comment === null).length;
  if (style.expectsDocs) return documented > 0 && documented * 2 >= peers.length;
  return documented >= Math.max(MIN_DOCUMENTED, undocumented, peers.length * USUAL_SHARE);
}

export const undocumentedPublicSymbol: ChangeRule = {
  id: "undocumented-public-symbol",
  summary: "A new public function or type has no documentation, in a file that documents the others.",
  severity: "Low",
  confidence: 80,
  effort: "XS",
  oncePerChange: true,
  metr: "style",
  cleanCode: "G11",
  lintedAs: ["require-jsdoc", "D101", "D102", "D103", "missing_docs", "MissingJavadocMethod", "CS1591"],
  *checkChange({ file, parsed }) {
    const symbols = parsed.sources("new").flatMap(publicSymbols);
    const lineOf = ({ node, source }: PublicSymbol): number => source.lineAt((node.id ?? node).start);
    const bare = symbols.filter((one) => one.comment === null && file.isAdded(lineOf(one)));
    if (bare.length === 0) return;
    // An overload shares its namesake's documentation, and a symbol that was there before is not new.
    const known = new Set([
      ...symbols.flatMap(({ name, comment }) => (comment ? [name] : [])),
      ...parsed.sources("old").flatMap((old) => [...old.all("class"), ...old.all("function")].map(declaredName)),
    ]);
    const fresh = new Set(bare.filter(({ name }) => !known.has(name)));
    for (const kind of ["class", "function"] as const) {
      if (!expectsDocs(kind, symbols, (one) => fresh.has(one))) continue;
      for (const symbol of fresh) {
        if (symbol.node.kind !== kind || speaksForItself(symbol)) continue;
        yield {
          line: lineOf(symbol),
          symbol: enclosingSymbol(symbol.node),
          title: `The new public ${code(symbol.name)} has no documentation`,
          detail: `Public symbols of this file are meant to be documented, and users of ${code(symbol.name)} will have only its signature.`,
        };
      }
    }
  },
};
