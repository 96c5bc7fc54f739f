import type { Assign, Kind, Name, Node, NodeOf, Parameter, Type } from "./nodes.ts";
import { enclosing } from "./shapes.ts";

export interface Scoping {
  /** `block`: variables are declared and live in their block. `function`: the first assignment makes one. */
  variables: "block" | "function";
  /** A bare name in a method may be a field or method of its class. */
  implicitThis: boolean;
  /** A function's last expression is its result. */
  implicitReturn: boolean;
  /** Ordinary names that stand for the current object or class by convention. */
  selfNames: readonly string[];
}

interface ScopedNodes {
  readonly scoping: Scoping;
  readonly root: Node;
  all<K extends Kind>(kind: K): readonly NodeOf<K>[];
}

/** One place that gives a variable a value. */
export interface Binding {
  /** An assignment, parameter, loop, handler, case, import, function or class. */
  node: Node;
  value: Node | null;
  /** The keys or positions by which a pattern reaches into `value`; `*` for an element. Empty for the whole value. */
  path: ReadonlyArray<string | number>;
  type: Type | null;
}

export interface Variable {
  name: string;
  scope: Node;
  bindings: Binding[];
}

const BLOCK_SCOPES = new Set(["block", "function", "class", "namespace", "if", "loop", "switch", "case", "try"]);
const HOLDS_EXPRESSION = new Set(["assign", "call", "jump"]);
const FUNCTION_SCOPES = new Set(["function", "class", "namespace"]);

/** Which variable each name stands for, and where it gets its values. Fields are variables of their class. */
export class Variables {
  readonly #source: ScopedNodes;
  readonly #scopes = new Map<Node, Map<string, Variable>>();

  constructor(source: ScopedNodes) {
    this.#source = source;
    this.#bindDeclarations();
    for (const node of source.all("assign")) if (node.declares) this.#bindAssignment(node);
    for (const node of source.all("assign")) if (!node.declares) this.#bindAssignment(node);
  }

  /** The variable behind a name or behind `this.field`; null if it is declared out of view. */
  of(node: Node): Variable | null {
    if (node.kind === "name") return this.#lookUp(node);
    if (node.kind !== "member" || !this.isSelf(node.object)) return null;
    const owner = enclosing(node, "class");
    return (owner && this.#scopes.get(owner)?.get(node.name)) ?? null;
  }

  /** A member of a class or namespace, or a top-level name when the scope is the root. */
  in(scope: Node, name: string): Variable | null {
    return this.#scopes.get(scope)?.get(name) ?? null;
  }

  isSelf(node: Node): boolean {
    return node.kind === "name" && (node.name === "this" || this.#source.scoping.selfNames.includes(node.name));
  }

  #lookUp(use: Name): Variable | null {
    const { implicitThis, variables } = this.#source.scoping;
    let deferred = false;
    for (let scope = use.parent; scope; scope = scope.parent) {
      const hidden = scope.kind === "class" && deferred && !implicitThis;
      const variable = hidden ? undefined : this.#scopes.get(scope)?.get(use.name);
      if (variable && (deferred || variables === "function" || !isDeclaredAfter(variable, use))) return variable;
      if (scope.kind === "function") deferred = true;
    }
    return null;
  }

  #bindDeclarations(): void {
    const source = this.#source;
    for (const node of source.all("import")) {
      if (node.module === null) continue;
      for (const { alias } of node.names) this.#add(this.#scopeAround(node), alias, whole(node, null));
    }
    for (const node of [...source.all("class"), ...source.all("function")]) {
      const standsAlone = node.kind === "class" ? node.flavor !== "impl" : !node.modifiers.includes("constructor");
      const isDetachedMethod = node.kind === "function" && node.receiver !== null && node.parent?.kind !== "class";
      const place = node.parent?.kind ?? "";
      if (!node.id || !standsAlone || isDetachedMethod || place === "pair" || place === "collection") continue;
      // The name of a function expression is known only inside it.
      const isExpression = node.kind === "function" && HOLDS_EXPRESSION.has(place);
      this.#add(isExpression ? node : this.#scopeAround(node), node.id.name, whole(node, node));
    }
    for (const node of source.all("parameter")) this.#bindParameter(node);
    for (const node of source.all("loop")) {
      const scope = source.scoping.variables === "block" ? node : this.#scopeAround(node);
      if (node.variable) this.#bindPattern(node.variable, scope, { ...whole(node, node.iterable), path: ["*"] });
    }
    for (const node of source.all("handler")) {
      if (node.variable) this.#bindPattern(node.variable, node, { ...whole(node, null), type: node.types[0] ?? null });
    }
    for (const node of source.all("case")) {
      const subject = node.parent?.kind === "switch" ? node.parent.subject : null;
      // `Some(name)` and the like bind names; a bare name is as often a constant.
      for (const test of node.tests) {
        if (test.kind === "call" || test.kind === "collection") this.#bindPattern(test, node, whole(node, subject));
      }
    }
  }

  #bindParameter(node: Parameter): void {
    const binding = { ...whole(node, null), type: node.type };
    if (node.parent) this.#bindPattern(node.target, node.parent, binding);
    const owner = node.modifiers.includes("field") ? enclosing(node, "class") : null;
    if (owner && node.target.kind === "name") this.#add(owner, node.target.name.replace(/^\$/, ""), binding);
  }

  #bindAssignment(node: Assign): void {
    const binding = { ...whole(node, node.value), type: node.type };
    const { target } = node;
    if (target.kind === "member") {
      const owner = this.isSelf(target.object) ? enclosing(node, "class") : null;
      if (owner) this.#add(owner, target.name, binding);
    } else if (node.declares) {
      const scope = this.#scopeAround(node);
      // After `if (x is not T t) return;` the variable lives on.
      const outlives = scope.kind === "if" && node.modifiers.includes("pattern") && this.#source.scoping.implicitThis;
      this.#bindPattern(target, outlives ? this.#scopeAround(scope) : scope, binding);
    } else {
      forEachBoundName(target, binding, (name, bound) => this.#add(this.#scopeAssigned(name), name.name, bound));
    }
  }

  /** Where an assignment that declares nothing puts its value. */
  #scopeAssigned(name: Name): Node {
    const existing = this.#lookUp(name)?.scope;
    if (this.#source.scoping.variables === "block") return existing ?? enclosing(name, "function") ?? this.#source.root;
    const own = this.#scopeAround(name);
    const isClosure = own.kind === "function" && own.id === null;
    // A Ruby block that assigns to the name of a method makes a variable of its own.
    return isClosure && existing && existing.kind !== "class" ? existing : own;
  }

  #scopeAround(node: Node): Node {
    const scopes = this.#source.scoping.variables === "block" ? BLOCK_SCOPES : FUNCTION_SCOPES;
    let scope = node.parent;
    while (scope?.parent && !scopes.has(scope.kind)) scope = scope.parent;
    return scope ?? node;
  }

  #bindPattern(pattern: Node, scope: Node, binding: Binding): void {
    forEachBoundName(pattern, binding, (name, bound) => this.#add(scope, name.name, bound));
  }

  #add(scope: Node, name: string, binding: Binding): void {
    let variables = this.#scopes.get(scope);
    if (!variables) {
      variables = new Map();
      this.#scopes.set(scope, variables);
    }
    const variable = variables.get(name);
    if (variable) variable.bindings.push(binding);
    else variables.set(name, { name, scope, bindings: [binding] });
  }
}

function whole(node: Node, value: Node | null): Binding {
  return { node, value, path: [], type: null };
}

/** In `x := x + 1`, and before it, the name still means the outer variable. */
function isDeclaredAfter({ scope, bindings: [first] }: Variable, use: Name): boolean {
  if (scope.kind === "class" || first?.node.kind !== "assign" || !first.node.declares) return false;
  const { target, end } = first.node;
  return use.start < end && !(target.start <= use.start && use.end <= target.end);
}

function forEachBoundName(pattern: Node, binding: Binding, visit: (name: Name, binding: Binding) => void): void {
  const inner = (step: string | number): Binding => ({ ...binding, path: [...binding.path, step] });
  switch (pattern.kind) {
    case "name":
      visit(pattern, binding);
      break;
    case "collection":
    case "call":
      (pattern.kind === "call" ? pattern.args : pattern.items).forEach((item, position) => {
        // `Some(x)` wraps the same value, while a tuple or an object holds several.
        const step = item.kind === "pair" ? (item.key ?? "*") : pattern.kind === "call" ? "*" : position;
        forEachBoundName(item.kind === "pair" ? item.value : item, inner(step), visit);
      });
      break;
    case "unary":
      forEachBoundName(pattern.operand, binding, visit);
      break;
    case "assign":
      forEachBoundName(pattern.target, binding, visit);
      break;
  }
}
