/** Recognises lookups and inserts of database clients and ORMs, and the table or model that each is about. */

import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName, stringValue, unwrapped } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { textOfSql } from "../../../../languages/sql/embedded.ts";
import { keywords } from "../../../../languages/sql/phrases.ts";
import { addTo } from "../../../../shared/collections.ts";
import { wordsOf } from "../../../../shared/wording.ts";

export interface TableAccess {
  call: Call;
  /** The nouns by which it names its table or model. */
  subjects: string[];
}

const MAX_HOPS = 6;
const LOOKS_UP =
  /^(find|exists|doesntExist|count|first|any|single|get|scalar|one(_or_none)?$|take|fetch|select|filter|where|limit)/i;
const INSERTS = /^(create|insert|save|persist|add)(?![a-z])/i;
/** Names that no collection in memory has. */
const ORM_ONLY =
  /^(find(Unique|First|One\w*|By\w+|_by\w*|_one)|exists(By\w+|\?)|doesntExist|count(By\w+|Documents|_documents)|(Any|Count|Find|(First|Single)OrDefault)Async|FindOne|CountDocuments|filter_by|get_result|one|fetch_\w+)$/;
/** A word anywhere in a name. */
const DATABASE = keywords("db database repo repository dao prisma knex diesel");
/** A whole name, since `roomManager` and `hashTable` live in memory. */
const CLIENTS = keywords("objects query session trx tx conn em manager entityManager collection table where");
const MAKES_COLLECTION = /^((Array|Linked)?List|HashSet|set|(mutable|array)(List|Set)Of)$/;
const CONNECTION = /^(conn|db(_conn)?|pool|txn?|trx)$/;
const NAMES_TABLE =
  /^(query|select|from|table|collection|Model|insert|insert_?into|selectFrom|into|getRepository|knex|db|trx|tx|get|find|findOne|findOneBy|Set)$/i;
const ATOMIC = /or_?(create|update|insert|ignore|fail|throw)|upsert|if_?(absent|not_?exists)/i;
const FILLER = new Set([
  ...DATABASE,
  ...CLIENTS,
  ...keywords("context connection pool this self new model entity active existing"),
  ...keywords("one none optional all async or default first unique by many"),
]);
const SELECTS = /^\s*select\b[\s\S]{0,400}?\bfrom\s+([\w."`[\]]+)[\s\S]{0,400}?\bwhere\b/i;
const INSERTS_ROW = /^\s*insert\s+into\s+([\w."`[\]]+)/i;

/** `userRepository`, `Users` and `"users"` all give `user`. */
function nounOf(name: string): string {
  const words = wordsOf(name).filter((word) => !FILLER.has(word));
  return words
    .join("")
    .replace(/ies$/, "y")
    .replace(/(?<=ss|x|ch)es$|(?<!s)s$/, "");
}

/** A chain of calls and members, from its last link to the name that it starts with. */
function linksOf(start: Node): Node[] {
  const links: Node[] = [];
  for (let node: Node | null = unwrapped(start); node; node = node && unwrapped(node)) {
    links.push(node);
    if (node.kind === "call") node = receiverOf(node);
    else node = node.kind === "member" || node.kind === "index" ? node.object : null;
  }
  return links;
}

/** In `row.save(conn)`, the argument says where the row goes, and is not what is stored. */
function argumentsStored({ args }: Call): Node[] {
  return args.map(unwrapped).filter((node) => !CONNECTION.test(simpleName(node) ?? ""));
}

export class DatabaseCalls {
  readonly #source: Source;
  /** The calls that leave a result in a name: `cursor.execute(…)` and `Scan(&count)`. */
  #fillers: Map<string, Call[]> | undefined;

  #savesChanges: boolean | undefined;

  constructor(source: Source) {
    this.#source = source;
  }

  insertAt(call: Call): TableAccess | null {
    const name = simpleName(call) ?? "";
    const table = /exec|query|prepare|run|update|command|insert|sql/i.test(name)
      ? this.#tableIn(call, INSERTS_ROW)
      : null;
    if (table) return { call, subjects: [nounOf(table)] };
    if (!INSERTS.test(name) || ATOMIC.test(name) || this.#isInMemory(receiverOf(call))) return null;
    const links = linksOf(
      call.parent?.kind === "member" && call.parent.parent?.kind === "call" ? call.parent.parent : call,
    );
    const entity = this.entityOf(call);
    const [given] = argumentsStored(call);
    if (!entity && /^save/i.test(name) && this.#mayBeStored(given)) return null;
    const owner =
      entity &&
      (entity.callee.kind === "member" && /^(new|builder)$/i.test(entity.callee.name) ? entity.callee.object : entity);
    const names = [name.replace(INSERTS, ""), owner && simpleName(owner), given?.kind === "name" && given.name];
    return { call, subjects: [...this.#subjectsOf(links), ...names.map((one) => nounOf(one || ""))].filter(Boolean) };
  }

  /** The construction of the object that a call stores: its argument, or its receiver for `user.save()`. */
  entityOf(call: Call): Call | null {
    const given = argumentsStored(call).find(({ kind }) => kind !== "pair") ?? receiverOf(call);
    const node = given && unwrapped(given);
    const value = node?.kind === "name" ? this.#valueOf(node) : node;
    const built = value && unwrapped(value);
    return built?.kind === "call" && (built.form === "new" || /^([A-Z]|new$|build$)/.test(simpleName(built) ?? ""))
      ? built
      : null;
  }

  /** The lookup by a key whose result an expression holds. */
  lookupBehind(expression: Node, hops = 0): TableAccess | null {
    const links = linksOf(expression);
    const calls = links.filter((link) => link.kind === "call");
    for (const call of calls) {
      const table = this.#tableIn(call, SELECTS);
      if (table) return { call, subjects: [nounOf(table)] };
    }
    const found = this.#ormLookup(links, calls);
    const root = links.at(-1);
    if (found || hops >= MAX_HOPS || !root) return found;
    // A wrapper such as `session.scalar(select(…))` or `count(rows)` holds the lookup in its argument.
    const wrapped = calls.findLast((call) =>
      /^(scalars?|exec(ute)?|count|mysqli_\w+|pg_\w+|Convert|To\w+)$/.test(simpleName(call) ?? ""),
    );
    const origin = wrapped?.args[0] ?? (root.kind === "name" ? this.#originOf(root) : null);
    return origin ? this.lookupBehind(origin, hops + 1) : null;
  }

  #isInMemory(holder: Node | null): boolean {
    const given = holder?.kind === "name" ? this.#valueOf(holder) : null;
    const value = given?.kind === "cast" ? given.value : given;
    return value?.kind === "collection" || (value?.kind === "call" && MAKES_COLLECTION.test(simpleName(value) ?? ""));
  }

  /** `save` also updates, so it counts only for what is seen to be new. */
  #mayBeStored(given: Node | undefined): boolean {
    if (!given) return true;
    const value = given.kind === "name" ? this.#originOf(given) : null;
    return (
      value !== null && linksOf(value).some((link) => /^(find|get|load|fetch|first|take)/i.test(simpleName(link) ?? ""))
    );
  }

  #ormLookup(links: Node[], calls: Call[]): TableAccess | null {
    const names = links.map((link) => simpleName(link) ?? "");
    const call = calls.findLast((one) => LOOKS_UP.test(simpleName(one) ?? ""));
    const isKeyed = calls.some(({ args }) => args.length > 0);

    if (!call || !isKeyed || names.some((name) => ATOMIC.test(name))) return null;
    if (!names.some((name) => this.#namesDatabase(name))) return null;
    const named = wordsOf((simpleName(call) ?? "").split(/By(?![a-z])|_by/)[0] ?? "").slice(1);
    const subjects = [...this.#subjectsOf(links), nounOf(named.join(" "))].filter(Boolean);
    return subjects.length > 0 ? { call: calls[0] ?? call, subjects } : null;
  }

  #namesDatabase(name: string): boolean {
    if (ORM_ONLY.test(name) || CLIENTS.has(name) || wordsOf(name).some((word) => DATABASE.has(word))) return true;
    // Entity Framework's context is told from a request's by its being saved.
    this.#savesChanges ??= this.#source.text.includes("SaveChanges");
    return this.#savesChanges && /context|ctx/i.test(name);
  }

  #subjectsOf(links: Node[]): string[] {
    const path = links.filter(({ kind }) => kind !== "call").map((link) => nounOf(simpleName(link) ?? ""));
    const named = links.flatMap((link) => {
      const first = link.kind === "call" ? link.args[0] : undefined;
      const isTarget = first?.kind === "unary" && first.operator === "&";
      if (!first || !(isTarget || NAMES_TABLE.test(simpleName(link) ?? ""))) return [];
      const node = unwrapped(first);
      const type = isTarget ? this.#source.variables.of(node)?.bindings[0]?.type?.name.split(".").at(-1) : undefined;
      const name = node.kind === "member" ? simpleName(node.object) : (stringValue(node) ?? simpleName(node));
      // A lookup's plain argument is a key, not a table.
      const isKey = /^(get|find)/i.test(simpleName(link) ?? "") && !/^[A-Z]/.test(name ?? "");
      return isKey ? [] : [nounOf(type ?? name ?? "")];
    });
    return [path.find(Boolean) ?? "", ...named];
  }

  #tableIn(call: Call, pattern: RegExp): string | null {
    for (const argument of call.args.slice(0, 2)) {
      const table = pattern.exec(textOfSql(argument, this.#source)?.text ?? "")?.[1];
      if (table) return table;
    }
    return null;
  }

  #valueOf(use: Node): Node | null {
    const bindings = this.#source.variables.of(use)?.bindings ?? [];
    return lastBefore(bindings, use, ({ node }) => node)?.value ?? null;
  }

  /** What last gave a name its content. */
  #originOf(use: Node): Node | null {
    const value = this.#valueOf(use);
    const filler = lastBefore(this.#fillersOf(simpleName(use) ?? ""), use, (call) => call);
    const isOwn = filler && enclosing(filler, "function") === enclosing(use, "function");
    return isOwn && filler.start > (value?.start ?? -1) ? filler : value;
  }

  #fillersOf(name: string): readonly Call[] {
    if (!this.#fillers) {
      this.#fillers = new Map();
      for (const call of this.#source.all("call")) {
        const runsText = simpleName(call) === "execute" && call.args[0] && textOfSql(call.args[0], this.#source);
        const targets = call.args.filter((node) => node.kind === "unary" && node.operator === "&").map(unwrapped);
        for (const target of runsText ? [receiverOf(call)] : targets) {
          if (target?.kind === "name") addTo(this.#fillers, target.name, call);
        }
      }
    }
    return this.#fillers.get(name) ?? [];
  }
}

/** Of things in the order of the text, the last that ends before a use. */
function lastBefore<T>(things: readonly T[], use: Node, nodeOf: (thing: T) => Node): T | undefined {
  let [low, high] = [0, things.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const thing = things[middle];
    if (thing !== undefined && nodeOf(thing).end <= use.start) low = middle + 1;
    else high = middle;
  }
  return things[low - 1];
}
