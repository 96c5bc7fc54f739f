/** `rm -r` on a path that means something far larger when a variable is empty, or when a `cd` has failed. */
import type { Fault, FileSide } from "../faults.ts";
import { assignmentsOf, type Command, callOf, VARIABLE, variablesIn, type Word } from "./commands.ts";

const ALWAYS_SET = /^(HOME|PWD|USER|UID|RANDOM|GITHUB_WORKSPACE|RUNNER_TEMP|CI_PROJECT_DIR|WORKSPACE|0)$/;
const PRECIOUS =
  /^(\/|~\/|\$\{?HOME\}?\/)(\.?\*)?$|^\/(bin|boot|data|etc|home|lib|lib64|mnt|opt|root|sbin|srv|usr|var)(\/(bin|lib|local|log|share|www))?\/?\*?$/;
/** The last name of the path is the variable, so all its siblings go too. */
const ENDS_IN_VARIABLE = /^\/(?!tmp\/|var\/tmp\/)[^$]*\/\$\{?\w+\}?\/?\*?$/;

/** What is known of a script's variables, as its commands go by. */
class Knowledge {
  readonly #mayBeEmpty = new Map<string, boolean>();
  /** By function and position, as in `clean 1`: a call may pass nothing there. */
  readonly #emptyParameters: Set<string>;
  #within: string | null = null;
  stopsOnError: boolean;
  #stopsOnUnset: boolean;
  #readsOtherFile = false;

  constructor(firstLine: string, emptyParameters: Set<string>) {
    this.#emptyParameters = emptyParameters;
    this.stopsOnError = /^#!.* -\w*e/.test(firstLine);
    this.#stopsOnUnset = /^#!.* -\w*u/.test(firstLine);
  }

  isDoubtful(name: string, modifier: string): boolean {
    if (/^:(\?|[-=].)/.test(modifier) || ALWAYS_SET.test(name)) return false;
    if (this.#within && /^\d/.test(name))
      return this.#mayBeEmpty.get(name) ?? this.#emptyParameters.has(`${this.#within} ${name}`);
    const isSet = (this.#stopsOnUnset && !/^:?-$/.test(modifier)) || (this.#readsOtherFile && !/^\d/.test(name));
    return this.#mayBeEmpty.get(name) ?? !isSet;
  }

  note(command: Command): void {
    this.#within = command.within;
    for (const [name, value] of assignmentsOf(command))
      this.#mayBeEmpty.set(name, this.#isDoubtfulValue(value, command));
    const { name = "", args = [] } = callOf(command) ?? {};
    const text = args.map((word) => word.text).join(" ");
    for (const [at, word] of args.entries())
      if (word.text !== "" && this.#isDoubtfulValue(word, command)) this.#emptyParameters.add(`${name} ${at + 1}`);
    if (name === "set") {
      this.stopsOnError ||= /(^| )-\w*e|-o errexit/.test(text);
      this.#stopsOnUnset ||= /(^| )-\w*u|-o nounset/.test(text);
    }
    this.#readsOtherFile ||= name === "source" || name === ".";
    if (name === "for") this.#mayBeEmpty.set(args[0]?.text ?? "", false);
    const isTest = /^(\[\[?|test|case|-[nzd])$/.test(name);
    if (isTest && text.includes("$#")) for (const digit of "123456789") this.#mayBeEmpty.set(digit, false);
    for (const one of command.words.flatMap((word) => variablesIn(word.text)))
      if (isTest || /^:(\?|=.)/.test(one.modifier)) this.#mayBeEmpty.set(one.name, false);
  }

  #isDoubtfulValue({ text, inner }: Word, { end }: Command): boolean {
    if (text.replace(VARIABLE, "").replaceAll("$(…)", "") !== "") return false;
    if (inner.length === 0) return variablesIn(text).every(({ name, modifier }) => this.isDoubtful(name, modifier));
    const names = inner.map((one) => callOf(one)?.name ?? "");
    // `cd "$(dirname "$0")" && pwd` names a folder that the script has just been read from.
    const isOwnFolder = inner.some((one) =>
      one.words.some((word) => word.inner.some((deep) => callOf(deep)?.name === "dirname")),
    );
    const isSure = isOwnFolder || names.every((name) => /^(mktemp|pwd|date|id)$/.test(name));
    return !this.stopsOnError && end !== "||" && !isSure;
  }
}

/** `firstLine` is the script's `#!` line, which may set options. */
export function* deletionsIn(
  commands: readonly Command[],
  { isWhole, show }: FileSide,
  firstLine: string,
): Iterable<Fault> {
  // A function stands before its calls, so a first round learns what those pass.
  const emptyParameters = new Set<string>();
  const earlier = new Knowledge(firstLine, emptyParameters);
  for (const command of commands) earlier.note(command);
  const known = new Knowledge(firstLine, emptyParameters);
  const severity = isWhole ? "High" : "Medium";
  const doubt = isWhole ? "" : " The diff does not show whether the script guards against that earlier.";
  for (const [at, command] of commands.entries()) {
    known.note(command);
    const call = callOf(command);
    if (call?.name !== "rm" || !call.args.some(({ text }) => /^(-[a-zA-Z]*[rR]|--recursive)/.test(text))) continue;
    const previous = commands[at - 1];
    const mayStay = previous && callOf(previous)?.name === "cd" && /^[\n;]$/.test(previous.end) && !known.stopsOnError;
    const fault = { kind: "deletion", line: command.line, severity } as const;
    for (const { text } of call.args) {
      const doubtful = variablesIn(text).filter(({ name, modifier }) => known.isDoubtful(name, modifier));
      const left = text
        .replace(VARIABLE, (all, braced, _, bare) =>
          doubtful.some(({ name }) => name === (braced ?? bare)) ? "" : all,
        )
        .replace(/\/+/g, "/");
      const [first] = doubtful;
      if (first && (PRECIOUS.test(left) || (isWhole && ENDS_IN_VARIABLE.test(text)))) {
        const name = show(`$${first.name}`);
        yield {
          ...fault,
          severity: PRECIOUS.test(left) ? severity : "Medium",
          identity: left,
          title: `\`rm -r\` deletes ${show(left)} if ${name} is empty`,
          detail: `Nothing stops the script when ${name} is unset or empty, and ${show(text)} then means ${show(left)}.${doubt}`,
        };
      } else if (mayStay && /^(\.\/)?\*$/.test(text))
        yield {
          ...fault,
          title: "`rm -r *` runs even if the `cd` before it fails",
          detail: `It then deletes everything in the folder that the script happens to be in.${doubt}`,
          fix: "Write `cd folder || exit`, or give `rm` the whole path.",
        };
    }
  }
}
