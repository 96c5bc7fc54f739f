import wrapAnsi from "wrap-ansi";
import { type FlagTable, flagsOf, inCommandTerms, SUBCOMMANDS, type Subcommand, type SubcommandName } from "./flags.ts";

const LEFT = 30;
const WIDTH = 100;

const TARGETS: Array<[string, string]> = [
  ["(none), --diff", "The working tree against HEAD, with untracked files"],
  ["--diff REF", "What HEAD has added since REF"],
  ["--staged", "The index against HEAD"],
  ["-", "A diff on standard input"],
  ["12, owner/repo#12, ENG-123", "A pull request, also by its URL"],
  ["--pr", "The current branch's pull request"],
  ["PATH…", "Files and folders, whole"],
];

function table(rows: ReadonlyArray<readonly [string, string]>): string {
  const indent = `\n${" ".repeat(LEFT)}`;
  return rows
    .map(([left, right]) => {
      const text = wrapAnsi(inCommandTerms(right).replaceAll("`", ""), WIDTH - LEFT).replaceAll("\n", indent);
      return `  ${left.length > LEFT - 4 ? left + indent : left.padEnd(LEFT - 2)}${text}`;
    })
    .join("\n");
}

function flagRows(flags: FlagTable): Array<[string, string]> {
  return Object.entries(flags)
    .filter(([, { isHidden }]) => !isHidden)
    .map(([name, { value, description, choices }]) => [
      `--${name}${name === "budget-ms" ? "[.SPECIALIST]" : ""}${value ? ` ${value}` : ""}`,
      choices ? `${description}: ${choices.join(", ")}` : description,
    ]);
}

export function usageOf(name: string, { words }: Subcommand): string {
  return [name, ...words, "[REVIEW]"].join(" ");
}

export function helpOf(name: SubcommandName | null): string {
  const flags = `Flags\n${table(flagRows(flagsOf(name)))}`;
  const sections = name
    ? [
        `Usage: deep-review ${usageOf(name, SUBCOMMANDS[name])} [FLAGS]`,
        `${SUBCOMMANDS[name].description}. REVIEW is an id; by default, this repository's last.`,
        flags,
      ]
    : [
        "Usage: deep-review [TARGET] [FLAGS]",
        `Targets\n${table(TARGETS)}`,
        flags,
        `After a review (by default, this repository's last)\n${table(
          Object.entries(SUBCOMMANDS).map(([word, one]) => [usageOf(word, one), one.description]),
        )}`,
        "It exits with 0, with 1 when --fail-on is met, and with 2 for an error.",
      ];
  return `${sections.join("\n\n")}\n`;
}
