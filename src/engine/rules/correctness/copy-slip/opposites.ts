/** Finds a value that is given to the opposite of what its name says, as in `setEnd(start)`. */
import type { Node } from "../../../../code/syntax/nodes.ts";
import { enclosingSymbol, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { pathOf } from "../../../../code/syntax/truth.ts";
import { commentAt, startingIn, statementOf } from "../../../../code/syntax/usage.ts";
import { groupBy } from "../../../../shared/collections.ts";
import { code, wordsOf } from "../../../../shared/wording.ts";
import { holderOf } from "../../both-sides.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const OPPOSITES = [
  ["start from begin since", "end to until"],
  ["min", "max"],
  ["width", "height"],
  ["lat latitude", "lng lon longitude"],
  ["first", "last"],
  ["source src", "destination dest dst target"],
];
/** Twice the number of the pair, plus one for its second half. */
const SIDES = new Map(OPPOSITES.flat().flatMap((words, side) => words.split(" ").map((word) => [word, side] as const)));
const ON_PURPOSE =
  /swap|revers|rotat|invert|inverse|flip|transpos|mirror|opposite|undo|negat|switch|portrait|landscape/i;

const ASKS = /^(filter|exclude|Q|get|exists|(or)?[wW]here|find\w*|count)$/;

/** A value with the name of what takes it. */
interface Giving {
  node: Node;
  taker: string;
  value: Node;
  given: string;
}

function sideOf(name: string): number | undefined {
  const sides = wordsOf(name).flatMap((word) => SIDES.get(word) ?? []);
  return sides.length === 1 ? sides[0] : undefined;
}

function givingsIn(source: Source): Giving[] {
  const giving = (node: Node, taker: string | null, value: Node | null | undefined): Giving[] =>
    taker && (value?.kind === "name" || value?.kind === "member") ? [{ node, taker, value, given: value.name }] : [];
  const setters = source
    .all("call")
    .filter((call) => call.args.length === 1 && /^set[A-Z_]/i.test(simpleName(call) ?? ""));
  return [
    ...source.all("pair").flatMap((pair) => giving(pair, pair.key, pair.value)),
    ...source
      .all("assign")
      .flatMap((node) => (node.target.kind === "member" ? giving(node, node.target.name, node.value) : [])),
    ...setters.flatMap((call) => giving(call, simpleName(call), call.args[0])),
  ];
}

function isMeant(source: Source, { node }: Giving): boolean {
  const statement = statementOf(node);
  const branch = statement.parent?.parent?.kind === "if" ? statement.parent.parent.condition : null;
  const around = `${enclosingSymbol(node)} ${commentAt(source, statement)} ${commentAt(source, node)} ${branch ? commentAt(source, branch) + source.textOf(branch) : ""}`;
  // Under a comparison, the two are being put in order.
  return (
    ON_PURPOSE.test(around) || / [<>]=? /.test(around) || (node.parent?.parent?.kind === "if" && node.kind === "pair")
  );
}

function areCrossed(a: Giving, b: Giving): boolean {
  if (a.taker === b.taker || a.node.parent !== b.node.parent) return false;
  // A query may well ask for the reverse of a relation.
  const call = a.node.parent?.kind === "call" ? a.node.parent : a.node.parent?.parent;
  if (call?.kind === "call" && ASKS.test(simpleName(call) ?? "")) return false;
  if (a.taker === b.given && b.taker === a.given) return a.node.kind === "pair";
  const [taker, given] = [sideOf(a.taker), sideOf(a.given)];
  return taker !== undefined && given === (taker ^ 1) && sideOf(b.taker) === given && sideOf(b.given) === taker;
}

/** The variable that fits `slip`, where `other` rightly takes the same value and the fitting one is given to nothing. */
function neglectedBy(source: Source, slip: Giving, all: Giving[], holder: Node): Node | undefined {
  const side = sideOf(slip.taker);
  if (side === undefined || sideOf(slip.given) !== (side ^ 1)) return undefined;
  const rest = (name: string): string =>
    wordsOf(name)
      .filter((word) => !SIDES.has(word))
      .join(" ");
  const isTwin = (other: Giving): boolean =>
    sideOf(other.taker) === (side ^ 1) &&
    rest(other.taker) === rest(slip.taker) &&
    pathOf(other.value) === pathOf(slip.value);
  if (!all.some(isTwin) || all.some(({ given }) => sideOf(given) === side)) return undefined;
  return startingIn(source, "name", holder).find(
    ({ name, start }) => start < slip.node.start && sideOf(name) === side && rest(name) === rest(slip.given),
  );
}

export function* opposites({ source, show }: CodeContext): Iterable<CodeHit> {
  const givings = givingsIn(source).filter(({ taker, given }) => taker !== given || sideOf(taker) !== undefined);
  for (const [holder, all] of groupBy(givings, ({ node }) => holderOf(source, node))) {
    const byTaker = groupBy(all, ({ node, taker }) => `${node.parent?.start} ${taker}`);
    const sided = all.filter(({ taker, given }) => sideOf(taker) !== undefined && sideOf(given) !== undefined);
    for (const slip of all) {
      const rivals = [
        ...(byTaker.get(`${slip.node.parent?.start} ${slip.given}`) ?? []),
        ...(sided.includes(slip) ? sided : []),
      ];
      const other = rivals.find((one) => one.node.start > slip.node.start && areCrossed(slip, one));
      const meant = other ? undefined : neglectedBy(source, slip, sided, holder);
      if ((!other && !meant) || isMeant(source, slip)) continue;
      const right = other?.value ?? meant ?? slip.value;
      yield {
        at: slip.node,
        title: `${code(slip.taker)} is given ${show(slip.value)}`,
        detail: other
          ? `${code(other.taker)} is given ${show(other.value)} in turn, so by their names the two values are swapped.`
          : `Its opposite is given the same value, while ${show(right)} is at hand and is given to nothing.`,
        edits: [
          { span: slip.value, text: source.textOf(right) },
          ...(other ? [{ span: other.value, text: source.textOf(slip.value) }] : []),
        ],
      };
    }
  }
}
