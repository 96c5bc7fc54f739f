/** Arguments that bear the name of another parameter than the one that they fill. */
import { Flag } from "../../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../../code/graph/file.ts";
import { bare } from "../../../../code/graph/resolve/arity.ts";
import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import {
  enclosing,
  enclosingSymbol,
  positionalArguments,
  simpleName,
  unwrapped,
} from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code, wordsOf } from "../../../../shared/wording.ts";
import type { RuleMessage, SpanEdit } from "../../rule.ts";
import { signatureOf } from "../../signatures.ts";

const TURNS_ROUND = /revers|\brev\b|swap|flip|inver|rotat|transpos|opposit|undo|mirror|backward|desc(ending|\b)/i;
/** Functions often let these move up when the arguments before them are left out. */
const FLOATS = /^(callback|cb|next|done|fn|options|opts|params|config|data)$/;
const TAKES_ANYTHING = /^(val(ue)?|arg|item|obj(ect)?|default|payload)$/;
const MIN_LENGTH = 3;

export type Misfit = RuleMessage & { edits?: SpanEdit[] };

const plain = (name: string): string => wordsOf(name).join("");

/** What an argument is called: `pet.id` is both `id` and `petid`. */
function namesOf(argument: Node): string[] {
  const node = unwrapped(argument);
  if (node.kind === "name") return [plain(node.name)];
  return node.kind === "member" ? [plain(node.name), plain(simpleName(node.object) ?? "") + plain(node.name)] : [];
}

/** The code around it says that the order is turned round on purpose, or calls it the other way as well. */
function isDeliberate(call: Call, target: CodeSymbol, [first, second]: [Node, Node], source: Source): boolean {
  const around = enclosing(call, "function");
  const { line } = source.linesOf(call);
  const nearby = source.text.slice(source.startOf(line - 2) ?? call.start, source.startOf(line + 1) ?? call.end);
  const isMirror = (other: Call): boolean =>
    other !== call &&
    simpleName(other) === simpleName(call) &&
    enclosing(other, "function") === around &&
    other.args.some((one, at) => call.args[at] === first && source.textOf(one) === source.textOf(second));
  return around?.id?.name === target.name && call.callee.kind === "name"
    ? true
    : TURNS_ROUND.test(wordsOf(`${enclosingSymbol(call)} ${nearby} ${target.definition.parameters}`).join(" ")) ||
        source.all("call").some(isMirror);
}

/** Two arguments in a row that are each named for the parameter beside their own. */
function shiftedRun(
  args: readonly Node[],
  written: readonly string[],
  target: CodeSymbol,
  source: Source,
): Misfit | null {
  const parameters = written.map((one) => plain(bare(one)));
  const names = args.map(namesOf);
  const isFor = (at: number, place: number): boolean =>
    (parameters[place]?.length ?? 0) >= MIN_LENGTH && names[at]?.includes(parameters[place] ?? "") === true;
  // Where the last arguments fit again, a value was only given another place on purpose.
  const fitsLater = (from: number): boolean => args.some((_, at) => at > from && isFor(at, at));
  for (const [at, argument] of args.entries()) {
    const step = [1, -1].find((one) => isFor(at, at + one) && isFor(at + 1, at + 1 + one));
    const [filled, meant] = [written[at], written[at + (step ?? 0)]].map((one) => bare(one ?? ""));
    if (!step || !filled || !meant || fitsLater(at) || FLOATS.test(step > 0 ? filled : meant)) continue;
    if (step > 0 ? args.length >= written.length || FLOATS.test(meant) : at === 0) continue;
    return {
      title: `${code(source.textOf(argument))} is passed as ${code(filled)}`,
      detail: `The function is ${signatureOf(target)}. This argument and the next are each one place ${step > 0 ? "before" : "after"} the parameter of their name.`,
      fix: step > 0 ? `Pass a value for ${code(filled)}.` : "Remove the argument that is one too many.",
      severity: "Medium",
      confidence: 85,
    };
  }
  return null;
}

/** `save(item, jsonPath)` for `save(item, chapters, filePath)`: the last argument is of the kind that is left without one. */
function movedUp(args: readonly Node[], written: readonly string[], target: CodeSymbol, source: Source): Misfit | null {
  const [argument, filled, meant] = [args.at(-1), written[args.length - 1], written[args.length]];
  if (!argument || !filled || !meant || meant.endsWith("?") || FLOATS.test(meant) || FLOATS.test(filled)) return null;
  const [words, own] = [wordsOf(simpleName(unwrapped(argument)) ?? ""), wordsOf(filled)];
  const isForNext = words.at(-1) === wordsOf(meant).at(-1) && argument.kind !== "call";
  if (!isForNext || own.some((word) => words.includes(word) || TAKES_ANYTHING.test(word))) return null;
  return {
    title: `${code(source.textOf(argument))} is passed as ${code(bare(filled))}`,
    detail: `The function is ${signatureOf(target)}. By its name this argument is for ${code(meant)}, which gets no value.`,
    fix: `Pass a value for ${code(bare(filled))}.`,
    severity: "Medium",
    confidence: 80,
  };
}

export function misorderOf(call: Call, target: CodeSymbol, source: Source): Misfit | null {
  const declared = target.definition.parameters ?? [];
  const gathers = declared.findIndex((one) => /^[:*]/.test(one));
  const written = declared.slice(0, gathers === -1 ? undefined : gathers);
  const parameters = written.map((one) => plain(bare(one)));
  const args = positionalArguments(call);
  // Behind a named argument, a plain one keeps its own place.
  if (args.some((one, at) => one !== call.args[at])) return null;
  const names = args.map(namesOf);
  const show = (node: Node): string => code(source.textOf(node));
  for (const [at, argument] of args.entries()) {
    const own = parameters[at];
    // `locale_param` is for `locale` too, if the argument in that place is named for this one.
    const stem = argument.kind === "name" ? wordsOf(argument.name)[0] : undefined;
    const isFor = (one: string, place: number): boolean | undefined =>
      names[at]?.includes(one) || (one === stem && names[place]?.includes(own ?? ""));
    const belongs = parameters.findIndex((one, place) => one.length >= MIN_LENGTH && isFor(one, place));
    if (!own || belongs <= at || names[at]?.some((name) => name.includes(own) || (own.includes(name) && name !== "id")))
      continue;
    const [filled, meant] = [at, belongs].map((position) => bare(written[position] ?? "")) as [string, string];
    const other = args[belongs];
    if (other && names[belongs]?.includes(own)) {
      if (isDeliberate(call, target, [argument, other], source)) continue;
      return {
        title: `${show(argument)} and ${show(other)} are passed in each other's place`,
        detail: `The function is ${signatureOf(target)}, so ${show(argument)} arrives as ${code(filled)} and ${show(other)} as ${code(meant)}.`,
        fix: "Swap the two arguments.",
        severity: "Medium",
        edits: [
          { span: argument, text: source.textOf(other) },
          { span: other, text: source.textOf(argument) },
        ],
      };
    }
    // With an argument left out before it, the next one has moved up into its place.
    const isShifted =
      args.length < written.length &&
      belongs === at + 1 &&
      !names[belongs]?.some((name) => name.includes(plain(meant)));
    const isGiven = (other && !isShifted) || call.args.some((one) => one.kind === "pair" && one.key === meant);
    const isTelling = argument.kind === "name" && wordsOf(meant).length > 1 && !FLOATS.test(meant);
    // A value that is the same in kind, such as one id for another, may well be meant for the place that it has.
    const isAlike = wordsOf(meant).at(-1) === wordsOf(filled).at(-1);
    const takesAnything = TAKES_ANYTHING.test(wordsOf(filled).at(-1) ?? "");
    if (isGiven || !isTelling || isAlike || takesAnything || target.has(Flag.Open)) continue;
    const takesKeywords =
      target.file.traits.keywordsComeLast && !source.textOf(argument).startsWith("$") && at === args.length - 1;
    return {
      title: `${show(argument)} is passed as ${code(filled)}`,
      detail: `The function is ${signatureOf(target)}. ${show(argument)} fills ${code(filled)}, and not the parameter of its own name.`,
      fix: `Pass it as ${code(meant)}.`,
      severity: "Medium",
      confidence: 80,
      edits:
        takesKeywords && written[at]?.endsWith("?")
          ? [{ span: argument, text: `${meant}=${source.textOf(argument)}` }]
          : undefined,
    };
  }
  return target.has(Flag.Open)
    ? null
    : (shiftedRun(args, written, target, source) ??
        (args.length === call.args.length ? movedUp(args, written, target, source) : null));
}
