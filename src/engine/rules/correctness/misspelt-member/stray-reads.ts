/** Finds a member of the current object that nothing declares, where a variable or function beside it has the name. */
import { wordPattern } from "../../../../code/names/table.ts";
import type { Class, Member } from "../../../../code/syntax/nodes.ts";
import { contains, enclosing, enclosingSymbol, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import { distinctBy } from "../../../../shared/collections.ts";
import { code, wordsOf } from "../../../../shared/wording.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import { ChangedRepository } from "../names/repository.ts";

const MAX_READS = 10;
/** Such a file reopens a library's class, whose fields are set out of view. */
const PATCHES = /initializers\/|core_ext|patch/;
/** What can be asked of `nil`, so that a field which is never set may be meant as one. */
const ASKED_OF_NIL = /^(\w+\?|to_\w+|try!?|presence|inspect|class|dup|hash|then|tap)$/;

const isCalled = (node: Member): boolean => node.parent?.kind === "call" && node.parent.callee === node;

/** The variable, constructor's parameter or plain function that has the member's name. */
function namesakeOf(node: Member, owner: Class, source: Source): string | null {
  const bare = node.name.replace("@", "");
  const func = enclosing(node, "function");
  if (isCalled(node))
    return source.variables.in(source.root, bare)?.bindings[0]?.node.kind === "function" ? bare : null;
  const constructors = owner.members.filter((one) => one.kind === "function" && one.modifiers.includes("constructor"));
  for (const scope of func ? [func, ...constructors] : []) {
    const variable = source.variables.in(scope, bare) ?? source.variables.in(scope, `$${bare}`);
    const [binding] = variable?.bindings ?? [];
    if (!variable || !binding || (scope !== func && binding.node.kind !== "parameter")) continue;
    // It may be a copy of the member, or be handed to a base that keeps it.
    const isCopy = variable.bindings.some((one) => contains(one.node, node) || one.node.start > node.start);
    const isKept = startingIn(source, "call", scope).some((call) =>
      /super|parent::|__init__/.test(source.textOf(call.callee)),
    );
    if (!(isCopy && scope === func) && !isKept) return variable.name;
  }
  return null;
}

/** What was meant, or "" if the class has no base that could set the field. Null if it may well be right. */
function suspicionOf(node: Member, source: Source): string | null {
  const owner = enclosing(node, "class");
  if (!owner || source.variables.in(owner, node.name)) return null;
  if (!node.name.startsWith("@"))
    return owner.bases.length > 0 && wordsOf(node.name).length > 1 ? namesakeOf(node, owner, source) : null;
  const { parent } = node;
  const isUsed = parent?.kind === "member" && source.text[node.end] === "." && !ASKED_OF_NIL.test(parent.name);
  const fields = startingIn(source, "assign", owner).flatMap(({ target }) => simpleName(target) ?? []);
  const near = nearestName(
    node.name,
    fields.filter((one) => one.startsWith("@") && one.at(-1) === node.name.at(-1)),
  );
  const isAlone =
    owner.flavor === "class" && owner.bases.length === 0 && !/^\s*class /m.test(source.text.slice(owner.end));
  return isUsed ? (namesakeOf(node, owner, source) ?? near ?? (isAlone ? "" : null)) : null;
}

/** Code elsewhere has it as a member, a key or a declaration in a class, or this file does more than read it. */
async function isHeardOf(node: Member, source: Source, path: string, repository: ChangedRepository): Promise<boolean> {
  const bare = node.name.replace(/[@?!]/g, "");
  const word = wordPattern(bare);
  const pattern = node.name.startsWith("@")
    ? `@${word}|[:"']${word}|%[iw]\\W[^\\])]*${word}`
    : `(\\.|->|::\\$?|["'\`])${word}|^[ \\t]+(\\w+ )*${word}\\s*[:=(]|\\b(public|protected|private|var|@property)\\b[^\\n(]*\\$${bare}\\b`;
  const reads = source.all("member").filter((one) => one.name === node.name && source.variables.isSelf(one.object));
  if (reads.some((one) => one.parent?.kind === "collection" || enclosing(one, "assign")?.target === one)) return true;
  for await (const other of repository.mentioning(bare)) {
    // The function's own variable is no declaration of the class's.
    const func = other.path === path ? enclosing(node, "function") : null;
    const text = func ? other.text.slice(0, func.start) + other.text.slice(func.end) : other.text;
    const expected = func ? reads.filter((one) => !contains(func, one)).length : 0;
    if ((text.match(new RegExp(pattern, "gm"))?.length ?? 0) > expected) return true;
  }
  return false;
}

export async function strayReads(source: Source, { file, change }: ChangeContext): Promise<LineHit[]> {
  const repository = ChangedRepository.of(change);
  if (!source.whole || !repository.isWhole || PATCHES.test(file.path)) return [];
  if (
    /instance_variable_set|setattr\(|__getattr__|__dict__|__get\(|\$this->[${]|assign\(this|\bdefined\?/.test(
      source.text,
    )
  )
    return [];
  const added = source
    .all("member")
    .filter(({ object, start }) => source.variables.isSelf(object) && file.isAdded(source.lineAt(start)));
  const suspects = added.flatMap((node) => {
    const meant = suspicionOf(node, source);
    return meant === null ? [] : [{ node, meant }];
  });
  const hits: LineHit[] = [];
  for (const { node, meant } of distinctBy(suspects, (one) => one.node.name).slice(0, MAX_READS)) {
    if (await isHeardOf(node, source, file.path, repository)) continue;
    const shown = code(source.textOf(node));
    hits.push({
      line: source.lineAt(node.start),
      symbol: enclosingSymbol(node),
      title: meant ? `${shown} looks like a slip for ${code(meant)}` : `Nothing sets ${shown}`,
      detail: `Nothing in the repository declares or sets this member, so it fails or gives no value when it runs.`,
      fix: meant ? `Use ${code(meant)}, or store it in the object first.` : "Set it, or use the value that was meant.",
    });
  }
  return hits;
}
