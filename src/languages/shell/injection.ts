/** Follows input through a script's variables to the commands that parse text as code. */
import type { Severity } from "../../contract/vocabulary.ts";
import type { Fault, FileSide } from "../faults.ts";
import {
  assignmentsOf,
  type Call,
  type Command,
  callOf,
  isInterpreter,
  runsInput,
  SHELL,
  upstreamOf,
  variablesIn,
  type Word,
} from "./commands.ts";
import { REQUEST_VARIABLE } from "./index.ts";

const ORIGINS = {
  request: { severity: "Critical", noun: "Request input", who: "Whoever sends the request" },
  contributor: { severity: "High", noun: "A contributor's text", who: "Whoever names the branch or writes the text" },
  read: { severity: "Medium", noun: "Input", who: "Whoever writes what is read" },
  argument: { severity: "Medium", noun: "The script's argument", who: "Whoever supplies the argument" },
} as const satisfies Record<string, { severity: Severity; noun: string; who: string }>;

interface Input {
  origin: keyof typeof ORIGINS;
  name: string;
}

const CALL_DEPTH = 2;
const MAX_PARAMETERS = 9;
const REQUEST = new RegExp(`^(${REQUEST_VARIABLE.source})$`);
const CONTRIBUTOR =
  /^(GITHUB_HEAD_REF|CI_COMMIT_(MESSAGE|TITLE|DESCRIPTION|AUTHOR)|CI_MERGE_REQUEST_(TITLE|DESCRIPTION|SOURCE_BRANCH_NAME)|(PR|ISSUE|COMMENT)_(TITLE|BODY))$/;
/** What these print is made of what they are given. */
const FILTER =
  /^(echo|printf|sed|cut|g?awk|tr|e?grep|head|tail|cat|jq|base64|basename|dirname|xargs|httpd|\w*decode\w*)$/;
const CLEANS = /%q|@sh|^tr -(cd|dc)|^sed .{0,20}s.\[\^[\w.-]+\]..g|^e?grep -\w*o\w* .{0,30}\[[\w.-]+\][+*]\$?$/;
/** Quotes the value, keeps only listed characters, or does not yield it at all. */
const SAFE_MODIFIER = /^(@Q|\/\/\[[!^][^\]]+\]\]?\/?_?$|:?\+)/;

const textOf = ({ words }: Command): string => words.map(({ text }) => text).join(" ");

class Inputs {
  /** Null for a variable that has been checked, or set to something else. */
  readonly #variables = new Map<string, Input | null>();
  /** By function and position, as in `run 1`: the input that a call passes. */
  readonly #parameters: Map<string, Input>;
  readonly #serves: boolean;

  constructor(commands: readonly Command[], parameters: Map<string, Input>) {
    this.#parameters = parameters;
    const isCgi = ({ text }: Word): boolean => /\$\{?(REQUEST_METHOD|CONTENT_LENGTH|QUERY_STRING)/.test(text);
    this.#serves = commands.some(({ words }) => words.some(isCgi));
  }

  in(words: readonly Word[], command: Command): Input | null {
    const found = words.flatMap(({ text, inner }) => [
      ...variablesIn(text).map(({ name, modifier }) => (SAFE_MODIFIER.test(modifier) ? null : this.#of(name, command))),
      this.printedBy(inner),
    ]);
    return found.find((one) => one?.origin === "request") ?? found.find(Boolean) ?? null;
  }

  printedBy(commands: readonly Command[]): Input | null {
    if (!commands.every((one) => FILTER.test(callOf(one)?.name ?? "") && !CLEANS.test(textOf(one)))) return null;
    const readsBody =
      this.#serves && commands.some((one) => !one.pipedFrom && /^(cat( -)?$|head -c)/.test(textOf(one)));
    if (readsBody) return { origin: "request", name: "stdin" };
    // The arguments of any other filter are its settings, or files.
    const dataOf = (one: Command): Word[] =>
      /^(echo|printf|\w*name|httpd|\w*decode\w*)$/.test(callOf(one)?.name ?? "")
        ? one.words
        : one.words.filter((_, at) => one.words[at - 1]?.text === "<<<");
    return commands.map((one) => this.in(dataOf(one), one)).find(Boolean) ?? null;
  }

  /** Takes in what a command assigns, reads or checks. */
  note(command: Command, call: Call | null, next: Command | undefined): void {
    for (const [name, value] of assignmentsOf(command)) this.#variables.set(name, this.in([value], command));
    if (!call) return;
    const { name, args } = call;
    if (name === "for" && args[0]) this.#variables.set(args[0].text, this.in(args.slice(1), command));
    for (const [at, word] of args.slice(0, MAX_PARAMETERS).entries()) {
      const input = this.in([word], command);
      // `"$@"` fills every position from its own.
      const positions = word.text === "$@" ? "123456789".slice(at) : String(at + 1);
      if (input) for (const position of `${positions}@*`) this.#parameters.set(`${name} ${position}`, input);
    }
    if (name === "read") this.#noteRead(command, args);
    const pattern = args[2]?.text ?? next?.words[0]?.text ?? "";
    const isListed = name === "case" && (!pattern.includes("*") || /\[[!^]/.test(pattern)) && !pattern.startsWith("-");
    const isMatched =
      (name === "[[" && / =~ \^(?!\.)/.test(textOf(command))) || (next && /^grep -\w*q.* \^\[/.test(textOf(next)));
    if (isListed || isMatched) for (const one of variablesIn(textOf(command))) this.#variables.set(one.name, null);
  }

  #noteRead(command: Command, args: readonly Word[]): void {
    const given =
      this.in(
        args.filter((_, at) => args[at - 1]?.text === "<<<"),
        command,
      ) ?? this.printedBy(upstreamOf(command));
    const isRedirected = command.pipedFrom !== null || args.some(({ text }) => text.startsWith("<"));
    const origin = this.#serves ? "request" : "read";
    for (const { text: name } of args.filter(({ text }) => /^[A-Za-z_]\w*$/.test(text)))
      this.#variables.set(name, given ?? (isRedirected ? null : { origin, name }));
  }

  #of(name: string, { within }: Command): Input | null {
    const known = this.#variables.get(name);
    if (known !== undefined) return known && { ...known, name };
    if (REQUEST.test(name)) return { origin: "request", name };
    if (CONTRIBUTOR.test(name)) return { origin: "contributor", name };
    if (!/^([1-9@*]|OPTARG)$/.test(name)) return null;
    const origin = within === null ? "argument" : this.#parameters.get(`${within} ${name}`)?.origin;
    return origin ? { origin, name } : null;
  }
}

/** The words that a command parses as code. Some are only a fault when a stranger writes them. */
function codeOf(call: Call): { words: Word[]; needsStranger?: true } {
  const { name, program, args } = call;
  const after = (flag: RegExp): Word[] => args.filter((_, at) => flag.test(args[at - 1]?.text ?? ""));
  if (name === "eval") return { words: args };
  if (runsInput(call)) return { words: after(/^<<<$/) };
  if (SHELL.test(name) || name === "su" || name === "runuser") return { words: after(/^-[a-z]*c$/) };
  if (isInterpreter(name) || /^(mysql|psql)$/.test(name)) return { words: after(/^-[cer]$/), needsStranger: true };
  if (name === "ssh") return { words: args.slice(1).slice(-1), needsStranger: true };
  if (name === "source" || name === ".") return { words: args.slice(0, 1), needsStranger: true };
  return { words: /^\$\{?\w+\}?$/.test(program.text) ? [program] : [], needsStranger: true };
}

export function* injectionsIn(commands: readonly Command[], { show }: FileSide): Iterable<Fault> {
  // A function stands before its calls, so earlier rounds learn what those pass.
  const parameters = new Map<string, Input>();
  for (let round = 0; round < CALL_DEPTH && commands.some(({ within }) => within); round++) {
    const earlier = new Inputs(commands, parameters);
    for (const [at, command] of commands.entries()) earlier.note(command, callOf(command), commands[at + 1]);
  }
  const inputs = new Inputs(commands, parameters);
  for (const [at, command] of commands.entries()) {
    const call = callOf(command);
    // A pattern of a `case` is no command.
    if (call && command.end !== ")") {
      const { words, needsStranger } = codeOf(call);
      const input = inputs.in(words, command) ?? (runsInput(call) ? inputs.printedBy(upstreamOf(command)) : null);
      // A wrapper is meant to run the command that it is given.
      const isWrapper =
        words.length === 1 && input?.origin === "argument" && /^\$\{?[@*]\}?$/.test(words[0]?.text ?? "");
      if (input && !isWrapper && (!needsStranger || ORIGINS[input.origin].severity !== "Medium")) {
        const { severity, noun, who } = ORIGINS[input.origin];
        const value = show(input.name === "stdin" ? input.name : `$${input.name}`);
        const sink = words[0] === call.program ? "as a command" : `by ${show(call.name)}`;
        yield {
          kind: "injection",
          line: command.line,
          severity,
          identity: `${input.origin} ${sink}`,
          title: `${noun} ${value} is run ${sink}`,
          detail: `The value of ${value} is taken for code, and quotes around it do not prevent that. ${who} can run any command with this script's rights.`,
          check: "On a copy of your own, put a harmless command such as `$(id)` in the value, and see it run.",
        };
      }
    }
    inputs.note(command, call, commands[at + 1]);
  }
}
