/** Every flag. The parser and the help both follow these tables. */
import { OPTIONS, type Option } from "../../contract/options.ts";
import { SPECIALIST_NAMES } from "../../contract/vocabulary.ts";

export interface Flag {
  description: string;
  /** What it takes. Without one it is a switch. */
  value?: string;
  /** The value may be left out. */
  isOptional?: boolean;
  choices?: readonly string[];
  /** The API's option that it sets. */
  option?: string;
  isHidden?: boolean;
}

export type FlagTable = Readonly<Record<string, Flag>>;

export const flagNameOf = (option: string): string => option.replaceAll("_", "-");

function flagOf(
  option: string,
  { description, choices, expected }: Option<unknown> & { description: string },
): [string, Flag] {
  const unit = /_(ms|usd)\b/.exec(option)?.[1]?.toUpperCase() ?? (expected.startsWith("a list") ? "LIST" : "NAME");
  const flag = choices?.includes("true") ? {} : { value: unit, choices };
  return [flagNameOf(option), { ...flag, description, option, isHidden: option.includes(".") }];
}

/** The command decides `patches` by the format, and gives the other two a meaning of its own. */
const { patches: _patches, pr: _pr, model: _model, ...MIRRORED } = OPTIONS;

const OUTPUT: FlagTable = {
  ...Object.fromEntries([flagOf("format", OPTIONS.format)]),
  json: { description: "The same as --format json" },
  output: { value: "FILE", description: "Write it to a file, in the format of its extension" },
};

export const COMMON_FLAGS: FlagTable = {
  server: { value: "URL", description: "Use a running service, with the key in DEEP_REVIEW_KEY" },
  help: { description: "Show this help" },
  version: { description: "Show the version" },
};

export const FOCUSES = OPTIONS.focus.choices ?? [];

export const REVIEW_FLAGS: FlagTable = {
  diff: { value: "REF", isOptional: true, isHidden: true, description: "" },
  staged: { isHidden: true, description: "" },
  pr: { value: "NAME", isOptional: true, isHidden: true, description: "" },
  model: { description: "Also read the change with a model. It costs money, and needs ANTHROPIC_API_KEY" },
  ...Object.fromEntries(FOCUSES.map((name) => [name, { description: `The same as --focus ${name}` }])),
  title: { value: "TEXT", description: "What the change is meant to do" },
  description: { value: "TEXT", description: "More about it" },
  conventions: { value: "FILE", description: "A file to read as the project's CLAUDE.md" },
  ...OUTPUT,
  ...Object.fromEntries(Object.entries(MIRRORED).map(([name, option]) => flagOf(name, option))),
  ...Object.fromEntries(SPECIALIST_NAMES.map((name) => flagOf(`budget_ms.${name}`, OPTIONS.budget_ms))),
};

const json: Flag = { description: "Answer in JSON" };
const by: Flag = { value: "NAME", description: "Who decides; by default, git's user.name" };

export interface Subcommand {
  /** What it takes before the review's id. */
  words: readonly string[];
  description: string;
  flags: FlagTable;
}

export const SUBCOMMANDS = {
  gate: { words: [], description: "Say whether it may ship, and exit with 1 if not", flags: { json } },
  clear: {
    words: ["FINDING"],
    description: "Clear a finding, or `incomplete`, with --rationale",
    flags: { rationale: { value: "TEXT", description: "Why, for the audit trail" }, by, json },
  },
  acknowledge: { words: ["FINDING", "yes|defer"], description: "Answer an XL effort", flags: { by, json } },
  audit: { words: [], description: "Show who decided what", flags: { json } },
  export: { words: [], description: "Show the report again, in any format", flags: OUTPUT },
  publish: {
    words: [],
    description: "Post it to its pull request; a dry run without --confirm",
    flags: {
      confirm: { description: "Really post it" },
      "as-verdict": { description: "Approve or request changes, in place of a comment" },
      json,
    },
  },
} satisfies Record<string, Subcommand>;

export type SubcommandName = keyof typeof SUBCOMMANDS;
export const SUBCOMMAND_NAMES = Object.keys(SUBCOMMANDS) as SubcommandName[];

export function flagsOf(subcommand: SubcommandName | null): FlagTable {
  return { ...(subcommand ? SUBCOMMANDS[subcommand].flags : REVIEW_FLAGS), ...COMMON_FLAGS };
}

/** The service's sentences name its options and settings. Here they are flags and variables. */
export function inCommandTerms(text: string): string {
  return text
    .replace(/`([a-z_.]+)(?:=(\w+))?`/g, (whole, name: string, value?: string) =>
      Object.hasOwn(REVIEW_FLAGS, flagNameOf(name)) && Object.hasOwn(OPTIONS, name.split(".")[0] ?? "")
        ? `\`--${flagNameOf(name)}${value && value !== "true" ? ` ${value}` : ""}\``
        : whole,
    )
    .replace(/no Anthropic key is set|the model was switched off/, "`--model` was not given")
    .replaceAll("`X-GitHub-Token`", "GITHUB_TOKEN");
}
