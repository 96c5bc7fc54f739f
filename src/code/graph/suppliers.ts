import { folderOf } from "../../shared/paths.ts";
import { escaped, splitLines } from "../../shared/text.ts";
import { wordsOf } from "../../shared/wording.ts";
import type { CodeGraph } from "./code-graph.ts";
import { type CodeSymbol, isCall, type Reference } from "./file.ts";
import type { MemberTable } from "./modules/member-table.ts";
import type { Holder } from "./resolve/holders.ts";

/** Longer lines are data or bundles. */
const MAX_LINE = 400;
const ANY_OBJECT =
  /^[$_]?(\w{0,3}|object|instance|inst|target|other|that|item|node|child|parent|result|proto\w*|klass|clone|copy)$/;

/** All that declares the holder's members. */
export interface Extent {
  symbols: readonly CodeSymbol[];
  /** Files that count as a whole. */
  paths: readonly string[];
}

/** A variable that is named for something else, in a file that never names the type, is not one of its instances. */
function mayStandFor(receiver: string, types: readonly string[], text: string): boolean {
  const [own, theirs] = [wordsOf(receiver), types.flatMap(wordsOf)];
  const isAlike = own.some((word) => theirs.some((one) => one.startsWith(word) || word.startsWith(one)));
  if (isAlike || ANY_OBJECT.test(receiver)) return true;
  return !/^[A-Z]/.test(receiver) && types.some((name) => text.includes(name));
}

/** Searches the text of the repository for whatever gives a holder a member without declaring it. */
export class Suppliers {
  readonly #graph: CodeGraph;
  readonly #reference: Reference;
  readonly #table: MemberTable;
  readonly #name: string;

  constructor(graph: CodeGraph, reference: Reference, table: MemberTable) {
    this.#graph = graph;
    this.#reference = reference;
    this.#table = table;
    this.#name = reference.file.nameOfTerm(reference.term);
  }

  async #read(path: string): Promise<string> {
    return (await this.#graph.side.corpus.repository.read(path)) ?? "";
  }

  async #textOf({ file, definition }: CodeSymbol): Promise<string> {
    return splitLines(await this.#read(file.path))
      .slice(definition.first - 1, definition.last)
      .join("\n");
  }

  /** The holder's own code makes members, or spells the name in a way that the graph does not read. */
  async inOwnCode(holder: Holder, { symbols, paths }: Extent, names: readonly string[]): Promise<boolean> {
    const { makesMembers, makesFields, makesExports, isDuckTyped } = this.#table;
    const texts = await Promise.all(symbols.map((symbol) => this.#textOf(symbol)));
    if (holder.is === "type") {
      if (texts.some((text) => makesMembers?.test(text))) return true;
      return (
        texts.some((text) => makesFields?.test(text)) && (!isCall(this.#reference) || (await this.#mayCallField()))
      );
    }
    const { side } = this.#graph;
    const homes = [...new Set([...paths, ...symbols.map(({ file }) => file.path)])];
    const whole = await Promise.all(homes.map((path) => this.#read(path)));
    const spelt = new RegExp(`(?<![\\w$])(?<![^.]\\.)${escaped(this.#name)}(?![\\w$])`);
    if (homes.some((path, at) => side.loaded(path)?.facts.damaged && spelt.test(whole[at] ?? ""))) return true;
    if (!isDuckTyped) return false;
    const objects = `(${[...names, ...(holder.is === "object" ? ["this"] : [])].map(escaped).join("|")})`;
    const computed = new RegExp(
      `\\b${objects}\\[[^\\n]*\\]\\s*(\\|\\||\\?\\?)?=[^=]|(assign\\w*|extend|merge|defaults|mixin|definePropert\\w+|setPrototypeOf|setattr)\\(\\s*([\\w.]+\\.)?${objects}\\b`,
    );
    const declaring =
      holder.is === "object" ? texts : this.#graph.resolver.systemOf(this.#reference.file).exportsImports ? whole : [];
    return (
      declaring.some((text) => spelt.test(text)) ||
      whole.some((text) => makesExports?.test(text)) ||
      [...whole, await this.#read(this.#reference.file.path)].some((text) => computed.test(text))
    );
  }

  /** A field that is set by a computed name holds what some code gave it under that name. */
  async #mayCallField(): Promise<boolean> {
    if (!this.#table.callsFields) return false;
    const given = new RegExp(`\\b${escaped(this.#name)}\\b(?!\\()`);
    const { repository } = this.#graph.side.corpus;
    for (const path of (await repository.search([this.#name], () => true)).keys())
      if (given.test(await this.#read(path))) return true;
    return false;
  }

  /** Its own file gives the holder members by computed names, or hands it to a helper and keeps no result. */
  async isHandedOver({ name, file }: CodeSymbol): Promise<boolean> {
    if (!this.#table.isDuckTyped || !/^[\w$]+$/.test(name)) return false;
    const computed = new RegExp(
      `\\b${escaped(name)}(\\.prototype)?\\[[^\\n]*\\]\\s*=[^=]|\\b(setattr|assign|definePropert\\w+)\\(\\s*${escaped(name)}\\b`,
    );
    const text = await this.#read(file.path);
    if (computed.test(text)) return true;
    if (!this.#table.lendsMethods) return false;
    const handed = new RegExp(`^[\\w$.]+\\(([^()\\n]*, *)?${escaped(name)}(\\.prototype)?\\s*[,)]`, "m");
    return handed.test(text);
  }

  /** The method is run on another object, or its holder is mixed into one, so the current object may be anything. */
  async lends({ name }: CodeSymbol): Promise<boolean> {
    if (!this.#table.lendsMethods) return false;
    let method = this.#reference.owner;
    while (method && method.kind !== "method") method = method.parent;
    const words = [name, method?.name ?? ""].filter((word) => /^\w+$/.test(word));
    const lent = new RegExp(
      `(?<!\\bthis)\\.${escaped(method?.name ?? name)}\\.(bind|call|apply)\\(|\\.\\.\\.${escaped(name)}\\b|\\b${escaped(name)}\\.prototype\\s*[,)]|(\\bextends\\s+[\\w.]+|assign|extend|[mM]ixin\\w*)\\([^)]{0,200}\\b${escaped(name)}\\b`,
    );
    for (const path of new Set([...(await this.#graph.mentions.of(words)).values()].flat()))
      if (lent.test(await this.#read(path))) return true;
    return false;
  }

  /** Nothing makes an instance of the type, so it may be a base whose subtypes are in other repositories. */
  async mayBeAbstract({ name, file }: CodeSymbol): Promise<boolean> {
    const { madeBy, ownPaths } = this.#table.unmarkedBases ?? {};
    if (!madeBy || ownPaths?.test(file.path) || /(?<![\w.:])new[(.]/.test(await this.#read(file.path))) return false;
    const makes = new RegExp(`\\b${escaped(name)}\\s*${escaped(madeBy)}\\b`);
    for (const path of (await this.#graph.mentions.of([name])).get(name) ?? [])
      if (makes.test(await this.#read(path))) return false;
    return true;
  }

  /** Some file assigns to it, makes it by name, or is generated code that has the name. */
  async anywhere(holder: Holder | null, homes: ReadonlySet<string>, names: readonly string[]): Promise<boolean> {
    const { corpus } = this.#graph.side;
    const { family } = this.#reference.file;
    const word = this.#name.replace(/\W/g, "");
    const name = `${escaped(this.#name)}(?![\\w$])`;
    // Alone or among the targets of one assignment, where a keyword argument's `=` has no space before it.
    const assigned = `[ \\t]*(?:\\[[^\\n\\]]*\\]|,[\\w.,$>* \\t-]*[\\])]?[ \\t]|[\\])])?[ \\t]*(?:\\|\\||\\?\\?)?=(?![=>])`;
    const bound = `(?<=\\bas [\\w.]+)[:,]|(?<=\\bfor [\\w., ]+)[ \\t]+in\\b`;
    const written = new RegExp(`([\\w$]*)[\\])]?(?:\\.|->|::\\$)${name}(?:${assigned}|${bound})`, "g");
    const made = new RegExp(
      `\\b(setattr|defineProperty|define_\\w+|alias_method|macro|resolveRelationUsing|add_to_class)\\b[^\\n]*["':]${name}|@(method|property)[^\\n]*\\b${name}|\\[["']${name}["']\\]\\s*=[^=]`,
    );
    const mayBeField = !isCall(this.#reference) || !this.#graph.resolver.systemOf(this.#reference.file).callsSkipFields;
    const holders = names.map((one) => one.toLowerCase());
    const isOnHolder = (receiver: string, path: string, text: string): boolean => {
      if (homes.has(path)) return true;
      if (holder !== null && holder.is !== "type") return holders.includes(receiver.toLowerCase());
      const isOwn = holder?.isSelf || holder?.isStatic;
      return !/^(self|cls|\$?this)$/.test(receiver) && (!isOwn || mayStandFor(receiver, names, text));
    };
    const folders = new Set([...homes].map(folderOf));
    const isGenerated = (path: string): boolean =>
      folders.has(folderOf(path)) && !corpus.has(path) && corpus.familyOf(path) === family;
    if ((await corpus.repository.search([word], isGenerated)).size > 0) return true;
    const { extendsOthers } = this.#table;
    for (const path of (extendsOthers && (await this.#graph.mentions.of([word])).get(word)) || [])
      if (extendsOthers?.test(await this.#read(path))) return true;
    const mentions = this.#table.isDuckTyped ? (await this.#graph.mentions.of([word])).get(word) : undefined;
    for (const path of mentions?.filter(
      (one) => corpus.familyOf(one) === family && corpus.kinds.roleOf(one) !== "test",
    ) ?? []) {
      const text = await this.#read(path);
      const lines = splitLines(text).filter((line) => line.length < MAX_LINE && line.includes(word));
      const code = `${lines.join("\n")}\n`;
      // An object or a module is reached by its name, where an instance may go by any.
      const mayBeOnHolder = (line: string): boolean =>
        !holder || holder.is === "type" || homes.has(path) || holders.some((one) => line.toLowerCase().includes(one));
      if (
        lines.some((line) => made.test(line) && mayBeOnHolder(line)) ||
        (mayBeField && [...code.matchAll(written)].some(([, receiver = ""]) => isOnHolder(receiver, path, text)))
      )
        return true;
    }
    return false;
  }
}
