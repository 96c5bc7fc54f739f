import { parseArgs } from "node:util";
import { distance } from "fastest-levenshtein";
import { code, shortened } from "../../shared/wording.ts";
import { refusal } from "./failure.ts";
import { type FlagTable, flagsOf, SUBCOMMAND_NAMES, type SubcommandName } from "./flags.ts";

export class Flags {
  /** In order, with no value for a switch. */
  readonly given: Array<[name: string, value: string | undefined]> = [];

  has(name: string): boolean {
    return this.given.some(([one]) => one === name);
  }

  text(name: string): string | undefined {
    const values = new Set(this.given.filter(([one]) => one === name).map(([, value]) => value));
    if (values.size > 1) throw refusal(`${code(`--${name}`)} is given twice. Give it once.`);
    return [...values][0];
  }
}

export interface Arguments {
  subcommand: SubcommandName | null;
  words: string[];
  flags: Flags;
}

const EVERY_FLAG: FlagTable = Object.assign({}, ...[null, ...SUBCOMMAND_NAMES].map(flagsOf));
const SHORT: Record<string, string> = { h: "help", o: "output" };

function tokensOf(argv: string[]) {
  const options = Object.fromEntries(
    Object.entries(EVERY_FLAG).map(([name, { value, isOptional }]) => {
      const short = Object.keys(SHORT).find((letter) => SHORT[letter] === name);
      return [
        name,
        { type: value && !isOptional ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
      ];
    }),
  );
  return parseArgs({ args: argv, options, strict: false, allowPositionals: true, tokens: true }).tokens;
}

/** By the share of edits, since a short flag is few edits from anything. One that the name begins comes first. */
function nearestOf(name: string, names: readonly string[]): string {
  const cost = (one: string): number =>
    distance(name, one) / Math.max(name.length, one.length) - Number(one.startsWith(name));
  return names.reduce((best, one) => (cost(one) < cost(best) ? one : best));
}

function unknownFlag(typed: string, subcommand: SubcommandName | null): string {
  const name = typed.replace(/^-+|=.*/gs, "");
  if (typed.startsWith("--") && Object.hasOwn(EVERY_FLAG, name))
    return `${code(`--${name}`)} does not go with ${subcommand ? code(subcommand) : "a review"}. See \`--help\`.`;
  const nearest = nearestOf(shortened(name).toLowerCase(), Object.keys(flagsOf(subcommand)));
  return `There is no flag ${code(shortened(typed.replace(/=.*/s, "")))}. Did you mean ${code(`--${nearest}`)}?`;
}

/** A subcommand is the first word, unless `--` stands before it. */
export function readArguments(argv: string[]): Arguments {
  const tokens = tokensOf(argv);
  const read: Arguments = { subcommand: null, words: [], flags: new Flags() };
  const options: Array<{ name: string; index: number }> = [];
  let mayBeSubcommand = true;
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (token.kind !== "option") {
      const word = token.kind === "positional" ? token.value : undefined;
      const subcommand = mayBeSubcommand ? SUBCOMMAND_NAMES.find((name) => name === word) : undefined;
      if (subcommand) read.subcommand = subcommand;
      else if (word !== undefined) read.words.push(word);
      mayBeSubcommand = false;
      continue;
    }
    options.push(token);
    if (!Object.hasOwn(EVERY_FLAG, token.name)) {
      // The next word may be its value, as in `--failon gate`.
      mayBeSubcommand = false;
      continue;
    }
    const flag = EVERY_FLAG[token.name];
    let { value } = token;
    const [next] = tokens;
    if (flag?.isOptional && value === undefined && next?.kind === "positional") {
      value = next.value;
      tokens.shift();
    }
    const tookFlag = !token.inlineValue && /^--[a-z][\w.-]*(=|$)/.test(value ?? "");
    // An empty value is usually a variable that was not set.
    if (flag?.value && (value === undefined ? !flag.isOptional : tookFlag || (value === "" && flag.value !== "TEXT")))
      throw refusal(`${code(token.rawName)} needs a value: ${flag.choices?.join(", ") ?? flag.value}.`);
    if (!flag?.value && !flag?.option && value !== undefined) throw refusal(`${code(token.rawName)} takes no value.`);
    read.flags.given.push([token.name, value]);
  }
  const allowed = flagsOf(read.subcommand);
  const wrong = options.find(({ name }) => !Object.hasOwn(allowed, name));
  if (wrong) throw refusal(unknownFlag(argv[wrong.index] ?? "", read.subcommand));
  return read;
}
