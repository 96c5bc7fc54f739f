import { shellScripts } from "../../../code/flow/shell-scripts.ts";
import { sinkUses } from "../../../code/flow/sinks.ts";
import { HOLE, type Taint } from "../../../code/flow/value.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { wordsOf } from "../../../shared/wording.ts";
import type { ChangeRule, CodeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";
import { type Injection, injections, isHandedIn } from "./injection.ts";

const COMMAND = /^(?!(select|insert|update|delete|create|drop|alter|pragma) )[a-z./][\w./-]* \S/;

const NUMBER = /^(pid|port|count|timeout|limit|offset)$/;

/** A hunk may hide the declaration, and with it the type, of what is plainly named as a number. */
function isUnseenNumber({ steps: [start] }: Taint, source: Source): boolean {
  if (source.whole || (start?.kind !== "name" && start?.kind !== "member") || source.variables.of(start)) return false;
  return NUMBER.test(wordsOf(start.name).at(-1) ?? "");
}

const shell: Injection = {
  hazard: "shell",
  target: "a shell command",
  harm: "run any command with this program's rights",
  probe: { input: "`$(sleep 5)`", sign: "the command takes five seconds longer" },
  looksThePart: ({ value }) => COMMAND.test(value.text),
  // With no constant text before it, the value is the command itself: running it is what was asked for.
  suspects: (taint, source) => /\w/.test(taint.before.replace(/^\/[ck] /i, "")) && !isUnseenNumber(taint, source),
  // What another call gives back is most often the program's own: a path, a version or an id.
  weigh: (taint, source) => (taint.steps[0]?.kind === "call" && !isHandedIn(taint, source) ? "Low" : undefined),
};

/** No shell is involved, but the input is the whole name of what runs. */
const program: Injection = {
  ...shell,
  target: "the name of a program to run",
  probe: { input: "`id`", sign: "that program runs" },
  looksThePart: ({ value }) => value.text === HOLE,
};

export const commandInjection: CodeRule & ChangeRule = {
  id: "command-injection",
  summary: "Request input, or a value of unknown origin, becomes part of a command that a shell parses.",
  severity: "Critical",
  confidence: 95,
  effort: "S",
  source: "OWASP:A03",
  lintedAs: ["S602", "S605", "B602", "B605", "G204", "security/detect-child-process"],
  roles: { example: "Medium", script: "Medium" },
  checkChange: (context) => textFaults("injection", context),
  hazard: "shell",
  *check(context) {
    const launches = [...shellScripts(context.source)];
    const scripts = [...sinkUses(context.source, "shell"), ...launches.filter(({ sink }) => !sink.inputOnly)];
    const viaShell = new Set(scripts.map(({ callee }) => callee));
    yield* injections(shell, scripts, context);
    yield* injections(
      program,
      launches.filter(({ callee }) => !viaShell.has(callee)),
      context,
    );
  },
};
