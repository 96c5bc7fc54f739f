import { Command, CommanderError, type Option } from "commander";
import { distance } from "fastest-levenshtein";
import { OPTIONS } from "../../service/options.ts";
import { code, shortened } from "../../shared/wording.ts";
import { refusal } from "./failure.ts";
import { API_OPTIONS, PROGRAM, SUBCOMMAND_NAMES, SUBCOMMANDS, type SubcommandName } from "./flags.ts";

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

const EVERY_FLAG = new Map(
  [PROGRAM, ...PROGRAM.commands].flatMap(({ options }) => options.map((one) => [one.name(), one])),
);

export const commandOf = (name: SubcommandName | null): Command => (name ? SUBCOMMANDS[name] : PROGRAM);

/** Edits count relative to length, or short flags would always win. A flag that starts with the name comes first. */
function nearestOf(name: string, names: readonly string[]): string {
  const cost = (one: string): number =>
    distance(name, one) / Math.max(name.length, one.length) - Number(one.startsWith(name));
  return names.reduce((best, one) => (cost(one) < cost(best) ? one : best));
}

function wrongFlag(typed: string, subcommand: SubcommandName | null): string {
  const name = typed.replace(/^-+|=.*/gs, "");
  const allowed = commandOf(subcommand).options.map((one) => one.name());
  if (typed.startsWith("--") && allowed.includes(name)) return `${code(`--${name}`)} takes no value.`;
  if (typed.startsWith("--") && EVERY_FLAG.has(name))
    return `${code(`--${name}`)} does not go with ${subcommand ? code(subcommand) : "a review"}. See \`--help\`.`;
  const nearest = nearestOf(shortened(name).toLowerCase(), allowed);
  return `There is no flag ${code(shortened(typed.replace(/=.*/s, "")))}. Did you mean ${code(`--${nearest}`)}?`;
}

function missingValue(flag: Option): Error {
  const choices = OPTIONS[API_OPTIONS.get(flag.name()) as keyof typeof OPTIONS]?.choices?.join(", ");
  return refusal(
    `${code(`--${flag.name()}`)} needs a value: ${choices ?? flag.flags.split(" ").at(-1)?.slice(1, -1)}.`,
  );
}

/** One parser knows every flag, so that a flag may stand before or after its subcommand. */
export function readArguments(argv: string[]): Arguments {
  const flags = new Flags();
  const parser = new Command().exitOverride().configureOutput({ outputError: () => undefined });
  for (const [name, flag] of EVERY_FLAG)
    parser.addOption(flag).on(`option:${name}`, (value?: string | null) => {
      const isNextFlag = /^--[a-z][\w.-]*(=|$)/.test(value ?? "") && !argv.includes(`--${name}=${value}`);
      // An empty value is usually a variable that was not set.
      if (isNextFlag || (value === "" && !flag.flags.endsWith("<TEXT>"))) throw missingValue(flag);
      flags.given.push([name, value ?? undefined]);
    });
  // A switch that may have a value must not take the next word for it.
  const isSwitch = (word: string): boolean => parser.options.some((one) => one.optional && one.flags === word);
  try {
    const { operands, unknown } = parser.parseOptions(argv.map((word) => (isSwitch(word) ? `${word}=true` : word)));
    // After `--`, a subcommand's name is a path.
    const before = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    const subcommand = SUBCOMMAND_NAMES.find((name) => name === operands[0] && before.includes(name)) ?? null;
    const stray = flags.given.find(([name]) => !commandOf(subcommand).options.some((one) => one.name() === name));
    const wrong = unknown[0] ?? (stray && `--${stray[0]}`);
    if (wrong) throw refusal(wrongFlag(wrong, subcommand));
    return { subcommand, words: operands.slice(subcommand ? 1 : 0), flags };
  } catch (error) {
    // Commander's only complaint here is that the last flag lacks its value.
    const last = parser.options.find(({ long, short }) => [long, short].includes(argv.at(-1)));
    throw error instanceof CommanderError && last ? missingValue(last) : error;
  }
}
