import type { Call, Import, Node } from "../../syntax/nodes.ts";
import { simpleName, stringValue } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { enclosing } from "../../syntax/walk.ts";
import { Definitions } from "./definitions.ts";
import { entryRegisteredBy, eventOf } from "./entries.ts";
import { type Definition, type FileFacts, type ImportFact, NONE, noFacts, Op, Use } from "./facts.ts";
import { Terms } from "./terms.ts";
import { TRAITS, type Traits } from "./traits.ts";

export function extractFacts(source: Source): FileFacts {
  const traits = TRAITS[source.language.name];
  return traits ? new Extraction(source, traits).facts : noFacts();
}

class Extraction {
  readonly facts: FileFacts = noFacts();
  readonly #source: Source;
  readonly #traits: Traits;
  readonly #definitions: Definitions;
  readonly #terms: Terms;
  readonly #firstImport = new Map<Import, number>();
  /** Uses other than calls are kept once for each definition that holds them. */
  readonly #mentioned = new Set<number>();

  constructor(source: Source, traits: Traits) {
    this.#source = source;
    this.#traits = traits;
    this.#definitions = new Definitions(source, traits);
    this.#terms = new Terms(
      source,
      this.#definitions,
      traits,
      (node, alias) => (this.#firstImport.get(node) ?? 0) + node.names.findIndex((one) => one.alias === alias),
    );
    for (const node of source.all("import")) this.#import(node);
    for (const node of source.all("call")) this.#call(node);
    for (const node of source.all("name")) this.#value(node);
    for (const node of source.all("member")) this.#value(node);
    for (const node of source.all("type"))
      if (/^\.?[A-Z]/.test(node.name) || node.name.includes("."))
        this.#mention(this.#terms.typeName(node), node, Use.Type);
    // Typing a definition may find further nameless ones, so the list can grow meanwhile.
    for (const [number, node] of this.#definitions.nodes.entries()) this.#type(this.#definitions.list[number], node);

    const own = traits.declaresModules ? undefined : source.all("namespace").find(({ body }) => body === null);
    Object.assign(this.facts, {
      package: own?.name ?? "",
      names: this.#terms.names,
      terms: this.#terms.table,
      definitions: this.#definitions.list,
      damaged: source.errors.length > 0,
    });
  }

  #import(node: Import): void {
    const { imports } = this.facts;
    const { module, wildcard } = node;
    const isDeferred = enclosing(node, "function") !== null || enclosing(node, "if") !== null;
    const common = {
      module,
      modifiers: isDeferred ? [...node.modifiers, "deferred"] : node.modifiers,
      scope: this.#definitions.around(node),
    };
    this.#firstImport.set(node, imports.length);
    let from = node.start;
    for (const { name, alias } of node.names) {
      const at = this.#source.text.slice(from, node.end).indexOf(name === "*" || name === "default" ? alias : name);
      from += Math.max(0, at);
      const fact: ImportFact = { ...common, name, alias, wildcard: false, line: this.#source.lineAt(from) };
      const term = this.#terms.make(
        Op.Import,
        imports.push(fact) - 1,
        this.#terms.name(name === "*" || name === "default" ? alias : name),
      );
      this.facts.references.push(term, fact.line, common.scope, Use.Import, NONE);
    }
    if (wildcard || node.names.length === 0)
      imports.push({ ...common, name: null, alias: null, wildcard, line: this.#source.lineAt(node.start) });
  }

  #isNamed(term: number): boolean {
    const op = this.#terms.opOf(term);
    return op === Op.Name || op === Op.Local || op === Op.Import || op === Op.Member;
  }

  #call(node: Call): void {
    const owner = this.#definitions.around(node);
    const line = this.#source.lineAt(node.callee.end - 1);
    const event = node.args.length > 0 ? eventOf(node) : null;
    if (event) this.facts.events.push({ ...event, line, owner });
    const term = this.#terms.callee(node);
    const chainsConstructor = this.#terms.opOf(term) === Op.This && node.form === "new";
    if (this.#isNamed(term) || chainsConstructor) {
      const keywords = node.args.flatMap((one) => (one.kind === "pair" ? [one.key ?? "*"] : []));
      this.facts.references.push(
        term,
        line,
        owner,
        this.#countOf(node),
        keywords.length > 0 ? this.#terms.name(keywords.join(" ")) : NONE,
      );
    }
    const entry = entryRegisteredBy(node);
    for (const handler of entry ? node.args.slice(1) : []) {
      const named = handler.kind === "call" && handler.args.length === 1 ? handler.args[0] : handler;
      const target = named?.kind === "name" || named?.kind === "member" ? this.#terms.of(named) : NONE;
      if (!entry || !this.#isNamed(target)) continue;
      this.facts.routes.push({ entry, reference: this.facts.references.length });
      this.facts.references.push(target, line, owner, Use.Value, NONE);
    }
    const loaded = simpleName(node) === "require" && node.callee.kind === "name" ? stringValue(node.args[0]) : null;
    if (loaded !== null) {
      const modifiers = enclosing(node, "function") ? ["require", "deferred"] : ["require"];
      this.facts.imports.push({
        module: loaded,
        name: null,
        alias: null,
        wildcard: false,
        modifiers,
        line,
        scope: owner,
      });
    }
  }

  #countOf({ args, form }: Call): number {
    const positional = args.filter(
      (one) =>
        one.kind !== "pair" && one.kind !== "class" && !(one.kind === "function" && one.modifiers.includes("block")),
    );
    const mayBeSeveral = (one: Node): boolean =>
      (one.kind === "unary" &&
        (one.operator === "..." || (one.operator === "&" && this.#traits.bareNamesAreCalls === true))) ||
      (one.kind === "other" && /forward|placeholder/.test(one.type)) ||
      (one.kind === "call" && args.length === 1 && this.#traits.spreadsResults === true);
    const hasInitialiser =
      form === "new" && args.at(-1)?.kind === "collection" && this.#source.language.scoping.implicitThis;
    return form === "tagged" || hasInitialiser || positional.some(mayBeSeveral)
      ? Use.CallWithSpread
      : positional.length;
  }

  /** A name or a member that is used without being called: passed on, stored or read. */
  #value(node: Node): void {
    const { parent } = node;
    if (!parent || (parent.kind === "call" && parent.callee === node)) return;
    if ((parent.kind === "function" || parent.kind === "class") && parent.id === node) return;
    if ((parent.kind === "assign" || parent.kind === "parameter") && parent.target === node) return;
    if (node.kind === "member" && node.object.kind !== "name") return;
    const isLocal = (name: Node): boolean => {
      const binding = this.#source.variables.of(name)?.bindings[0];
      return (
        binding !== undefined &&
        binding.node.kind !== "import" &&
        this.#definitions.numberOfBinding(binding.node) === NONE
      );
    };
    if (node.kind === "name" && isLocal(node)) return;
    // `order.total` on a local variable is nearly always a field, unless it is handed to something.
    if (
      node.kind === "member" &&
      parent.kind !== "call" &&
      !this.#source.variables.isSelf(node.object) &&
      isLocal(node.object)
    )
      return;
    const term = this.#terms.of(node);
    if (node.kind === "name" && this.#traits.bareNamesAreCalls && /^[a-z_]/.test(node.name) && this.#isNamed(term)) {
      this.facts.references.push(term, this.#source.lineAt(node.start), this.#definitions.around(node), 0, NONE);
    } else {
      this.#mention(term, node, Use.Value);
    }
  }

  #mention(term: number, node: Node, use: number): void {
    if (!this.#isNamed(term)) return;
    const owner = this.#definitions.around(node);
    const key = term * 2 ** 20 + owner + 1;
    if (this.#mentioned.has(key)) return;
    this.#mentioned.add(key);
    this.facts.references.push(
      term,
      this.#source.lineAt(node.kind === "type" ? node.start : node.end - 1),
      owner,
      use,
      NONE,
    );
  }

  #type(definition: Definition | undefined, node: Node): void {
    const terms = this.#terms;
    if (!definition) return;
    switch (node.kind) {
      case "function": {
        definition.type = terms.resultOf(node);
        const extended =
          node.parent?.kind === "class"
            ? node.parameters.find(({ modifiers }) => modifiers.includes("this"))
            : node.receiver;
        if (extended?.type) definition.attachedTo = terms.typeName(extended.type);
        break;
      }
      case "class":
        if (node.bases.length > 0) definition.bases = node.bases.map((base) => terms.instance(base));
        if (node.generics.length > 0) definition.generics = node.generics.map(({ name }) => name);
        if (node.flavor === "impl" && node.id) {
          definition.attachedTo = terms.typeName({ ...node.id, kind: "type", args: [], parent: node.parent });
        }
        break;
      case "assign": {
        const variable = node.type ? null : this.#source.variables.of(node.target);
        const isField = variable !== null && variable.bindings.length > 1;
        definition.type = node.type
          ? terms.instance(node.type)
          : isField
            ? terms.ofVariable(variable, null)
            : terms.of(node.value);
        break;
      }
      case "parameter":
        if (node.type) definition.type = terms.instance(node.type);
        break;
      case "pair":
        definition.type = terms.of(node.value);
        break;
    }
  }
}
