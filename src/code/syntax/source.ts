import type { ParsedLanguage } from "../language.ts";
import type { ConcreteTree } from "./concrete.ts";
import { type Placement, SyntaxTree } from "./tree.ts";

/** A syntax tree with its language's tables, which is what rules read. The tables themselves see only the tree. */
export class Source extends SyntaxTree {
  readonly language: ParsedLanguage;

  constructor(language: ParsedLanguage, text: string, tree: ConcreteTree, placement: Placement) {
    super(language, text, tree, placement);
    this.language = language;
  }
}
