/** Every flag and subcommand, declared for commander, which parses them and writes the help. */
import { Command, Option } from "commander";
import { CLEARING_REASONS, SPECIALIST_NAMES } from "../../contract/vocabulary.ts";
import { OPTIONS } from "../../service/options.ts";
import { code } from "../../shared/wording.ts";

const flagNameOf = (option: string): string => option.replaceAll("_", "-");

/** The command decides `patches` by the format, and gives the other two a meaning of its own. */
const { patches: _patches, pr: _pr, model: _model, ...MIRRORED } = OPTIONS;
const BUDGETS = SPECIALIST_NAMES.map((name) => `budget_ms.${name}`);

/** The API's options, by the flag that sets each. */
export const API_OPTIONS = new Map([...Object.keys(MIRRORED), ...BUDGETS].map((name) => [flagNameOf(name), name]));
export const FOCUSES = OPTIONS.focus.choices ?? [];

/** Where the service names one of its options, or its header for a token, the command names a flag or a variable. */
export function withFlagNames(text: string): string {
  const names = [...Object.keys(OPTIONS), ...BUDGETS].filter((name) => name !== "patches");
  return names
    .reduce((said, name) => said.replaceAll(code(name), code(`--${flagNameOf(name)}`)), text)
    .replaceAll("`allow_empty=true`", "`--allow-empty`")
    .replaceAll("`graph=build`", "`--graph build`")
    .replaceAll("`X-GitHub-Token`", "GITHUB_TOKEN")
    .replaceAll("`X-GitLab-Token`", "GITLAB_TOKEN");
}

function flagOf(name: keyof typeof MIRRORED): Option {
  const { description, choices, expected } = MIRRORED[name];
  const about = withFlagNames(description).replaceAll("`", "");
  // A switch that may also be written as `--name=false`.
  if (choices?.includes("true")) return Object.assign(new Option(`--${flagNameOf(name)}`, about), { optional: true });
  const unit =
    /(ms|usd|directory)$/.exec(name)?.[1]?.toUpperCase() ?? (expected.startsWith("a list") ? "LIST" : "NAME");
  return new Option(`--${flagNameOf(name)} <${unit}>`, choices ? `${about}: ${choices.join(", ")}` : about);
}

const OUTPUT = [
  flagOf("format"),
  new Option("--json", "The same as --format json"),
  new Option("-o, --output <FILE>", "Write it to a file, in the format of its extension"),
];
const COMMON = [
  new Option("--server <URL>", "Use a running service, with the key in DEEP_REVIEW_KEY"),
  new Option("-h, --help", "Show this help"),
  new Option("--version", "Show the version"),
];
const MODEL = new Option(
  "--model",
  "Also read the change with a model. It costs money, and needs ANTHROPIC_API_KEY or OPENAI_*",
);
const REVIEW = [
  new Option("--diff [REF]", "Review what HEAD has added since REF; without one, the working tree"),
  new Option("--staged", "Review the index against HEAD"),
  new Option("--pr [NAME]", "Review a pull request; by default, the current branch's"),
  MODEL,
  ...FOCUSES.map((name) => new Option(`--${name}`, `The same as --focus ${name}`)),
  new Option("--title <TEXT>", "What the change is meant to do"),
  new Option("--description <TEXT>", "More about it"),
  new Option("--conventions <FILE>", "A file to read as the project's CLAUDE.md"),
  new Option("--preview-config", "Try each .deep-review.json as it stands in the working tree"),
  new Option("--sarif <FILE>", "Another tool's results, to merge with the review's. Give it once for each file"),
  ...OUTPUT,
  ...(Object.keys(MIRRORED) as Array<keyof typeof MIRRORED>).filter((name) => name !== "format").map(flagOf),
  ...BUDGETS.map((name) => new Option(`--${flagNameOf(name)} <MS>`).hideHelp()),
];

const json = new Option("--json", "Answer in JSON");
const by = new Option("--by <NAME>", "Who decides; by default, git's user.name");
const rationale = new Option("--rationale <TEXT>", "Why, for the audit trail");
const reason = new Option("--reason <NAME>", `What kind of clearing it is: ${CLEARING_REASONS.join(", ")}`);
const confirm = new Option("--confirm", "Really post it");
const asVerdict = new Option("--as-verdict", "Approve or request changes, in place of a comment");

const WORDS: Record<string, string> = { "<FINDING>": "Its id, such as S1", "<yes|defer>": "The answer" };

function command(name: string, description: string, flags: readonly Option[]): Command {
  const made = new Command(name).description(description).helpOption(false).helpCommand(false);
  made.configureHelp({ helpWidth: Math.min(process.stdout.columns ?? 100, 100), subcommandTerm: (one) => one.name() });
  return [...flags, ...COMMON.filter(({ long }) => name !== "serve" || long !== "--server")].reduce(
    (all, flag) => all.addOption(flag),
    made,
  );
}

function subcommand(name: string, words: string[], description: string, flags: readonly Option[]): Command {
  const made = words.reduce((all, word) => all.argument(word, WORDS[word]), command(name, description, flags));
  return made.argument("[REVIEW]", "Its id; by default, this repository's last");
}

/** These act on one stored review. */
export const REVIEW_SUBCOMMANDS = {
  gate: subcommand("gate", [], "Say whether a review may ship, and exit with 1 if not", [json]),
  clear: subcommand("clear", ["<FINDING>"], "Clear a finding, or incomplete, with --rationale", [
    rationale,
    reason,
    by,
    json,
  ]),
  reopen: subcommand("reopen", ["<FINDING>"], "Take a clearing back, with --rationale", [rationale, by, json]),
  acknowledge: subcommand("acknowledge", ["<FINDING>", "<yes|defer>"], "Answer an XL effort", [by, json]),
  audit: subcommand("audit", [], "Show who decided what", [json]),
  export: subcommand("export", [], "Show the report again, in any format", OUTPUT),
  publish: subcommand("publish", [], "Post a review to its pull request; a dry run without --confirm", [
    confirm,
    asVerdict,
    json,
  ]),
};

const repo = new Option("--repo <NAME>", "A repository, as owner/name");

export const SUBCOMMANDS = {
  ...REVIEW_SUBCOMMANDS,
  fix: command("fix", "Apply a review's replacements to the working tree, and show the diff", [
    new Option("--dry-run", "Only show the diff"),
  ]).argument("[FINDING... [REVIEW]]", "Findings' ids, by default all; and a review's, by default the last"),
  list: command("list", "List reviews, newest first", [
    repo,
    new Option("--change-id <NAME>", "Only those of this change"),
    new Option("--limit <COUNT>", "How many, up to 100"),
    new Option("--cursor <NEXT>", "Go on from an earlier page"),
    json,
  ]),
  mcp: command("mcp", "Serve a coding agent over standard input and output", [MODEL]),
  serve: command("serve", "Run the service, with its settings from the environment", [
    new Option("--port <NUMBER>", "By default PORT, or 8787"),
    new Option("--host <ADDRESS>", "By default 127.0.0.1; for other machines, 0.0.0.0"),
  ]),
  doctor: command("doctor", "Try each service that is set up, and exit with 1 if one fails", [repo, json]),
  feedback: command("feedback", "Show what became of this repository's findings, and what was learnt", [
    repo,
    new Option("--forget <LESSON>", "Forget a lesson, so that its findings lead again"),
    json,
  ]),
};

export type SubcommandName = keyof typeof SUBCOMMANDS;
export const SUBCOMMAND_NAMES = Object.keys(SUBCOMMANDS) as SubcommandName[];

const ABOUT = `Reviews a change. It exits with 0, with 1 when --fail-on is met, and with 2 for an error.
--budget-ms.SPECIALIST gives one specialist its own time.`;
const TARGETS = `Files and folders, whole; - for a diff on standard input; or a pull request: 12, owner/repo#12, group/project!12, ENG-123 \
or its URL. By default, the working tree against HEAD, with untracked files. After --diff, --staged or --pr, paths narrow the change`;

export const PROGRAM = command("deep-review", ABOUT, REVIEW)
  .argument("[TARGET...]", TARGETS)
  .usage("[options] [TARGET... | command]");
for (const one of Object.values(SUBCOMMANDS)) PROGRAM.addCommand(one);
