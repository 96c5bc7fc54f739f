/** Splits shell text into simple commands. It accepts any text, since a hunk may start and end anywhere. */

export interface Word {
  /** Without its quotes. What the shell expands stays as written, and a literal `$` becomes `LITERAL_DOLLAR`. */
  text: string;
  /** The commands of its `$(…)`, backticks and `<(…)`. */
  inner: Command[];
}

export interface Command {
  line: number;
  /** Without the keywords before it, such as `if` or `do`. */
  words: Word[];
  /** The operator after it, or a line break. */
  end: string;
  pipedFrom: Command | null;
  /** The function that holds it. */
  within: string | null;
}

const LITERAL_DOLLAR = "＄";
const MAX_NESTING = 30;
const BLANK = /(?:[ \t\r]|\\\r?\n)+|#.*/y;
const OPERATOR = /\n|&&|\|[|&]?|;[;&]?|&(?!>)|\( *\)|[()]/y;
const REDIRECTION = /<<<|(?:\d?>[>|]?|&>>?|<)(?!\()(?:&[\d-])?/y;
const HEREDOC = /<<-?[ \t]*\\?(["']?)([A-Za-z_][\w.-]*)\1/y;
const PLAIN = /[^\s"'`$\\;&|()<>]+/y;
const EXPANSION = /\$\(\((?:[^()]|\([^()]{0,200}\)){0,400}\)\)|\$\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,400}\}|\$\w+/y;
const KEYWORD = /^(if|then|elif|else|while|until|do|!|time)$/;

class Reader {
  readonly commands: Command[] = [];
  readonly #text: string;
  #at = 0;
  #line: number;
  #heredocs: string[] = [];
  /** For each open brace, the function that it is in. */
  readonly #braces: Array<string | null> = [];
  /** A function whose body is yet to open. */
  #declared: string | null;

  constructor(text: string, firstLine: number, within: string | null) {
    this.#text = text;
    this.#line = firstLine;
    this.#declared = within;
    if (within) this.#noteBrace("{");
  }

  /** Reads up to `closer`, and gives the commands at this level. */
  list(closer: string, depth: number): Command[] {
    const own: Command[] = [];
    let words: Word[] = [];
    let line = this.#line;
    let pipedFrom: Command | null = null;
    let brackets = 0;
    const finish = (end: string): void => {
      if (words.length === 0) return;
      const command: Command = { line, words, end, pipedFrom, within: this.#braces.at(-1) ?? null };
      own.push(command);
      this.commands.push(command);
      [words, pipedFrom] = [[], end === "|" || end === "|&" ? command : null];
    };
    while (this.#at < this.#text.length) {
      if (this.#take(BLANK)) continue;
      if (this.#text[this.#at] === closer && (brackets === 0 || closer === "`")) break;
      if (words.length === 0) line = this.#line;
      const heredoc = this.#take(HEREDOC)?.[2];
      const operator = heredoc ? undefined : this.#take(OPERATOR)?.[0];
      if (heredoc) this.#heredocs.push(heredoc);
      else if (operator) {
        brackets = Math.max(0, brackets + Number(operator === "(") - Number(operator === ")"));
        if (/^\( *\)$/.test(operator) && !words[0]?.text.endsWith("="))
          [words, this.#declared] = [[], words[0]?.text ?? this.#declared];
        finish(operator);
        if (operator === "\n") this.#skipHeredocs();
      } else {
        const redirection = this.#take(REDIRECTION)?.[0];
        const word = redirection ? { text: redirection, inner: [] } : this.#word(closer, depth);
        if (words[0]?.text === "function" && words.length === 1) [words, this.#declared] = [[], word.text];
        else if (words.length > 0 || !(KEYWORD.test(word.text) || this.#noteBrace(word.text))) words.push(word);
      }
    }
    finish("\n");
    this.#at++;
    return own;
  }

  #noteBrace(text: string): boolean {
    if (text === "{") {
      this.#braces.push(this.#declared ?? this.#braces.at(-1) ?? null);
      this.#declared = null;
    } else if (text === "}") this.#braces.pop();
    return text === "{" || text === "}";
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    if (match) this.#advance(match[0].length);
    return match;
  }

  #advance(length: number): string {
    const passed = this.#text.slice(this.#at, this.#at + length);
    this.#at += length;
    for (let at = passed.indexOf("\n"); at >= 0; at = passed.indexOf("\n", at + 1)) this.#line++;
    return passed;
  }

  #skipHeredocs(): void {
    for (const mark of this.#heredocs.splice(0)) {
      let line = this.#take(/[^\n]*\n/y)?.[0];
      while (line !== undefined && line.trim() !== mark) line = this.#take(/[^\n]*\n/y)?.[0];
    }
  }

  #word(closer: string, depth: number): Word {
    const word: Word = { text: "", inner: [] };
    const start = this.#at;
    let isQuoted = false;
    while (this.#at < this.#text.length) {
      const plain = this.#take(PLAIN) ?? this.#take(EXPANSION);
      const next = this.#text.slice(this.#at, this.#at + 2);
      const [character = ""] = next;
      const opener =
        character === "`" && closer !== "`" ? "`" : next === "$(" || (next === "<(" && !isQuoted) ? next : "";
      if (plain) word.text += plain[0];
      else if (opener && depth < MAX_NESTING) {
        this.#advance(opener.length);
        for (const one of this.list(opener === "`" ? "`" : ")", depth + 1)) word.inner.push(one);
        word.text += "$(…)";
      } else if (character === "\\")
        word.text += this.#advance(2).slice(1).replace("\n", "").replace("$", LITERAL_DOLLAR);
      else if (character === '"') [isQuoted] = [!isQuoted, this.#advance(1)];
      else if (character === "'" && !isQuoted)
        word.text += (this.#take(/'([^']*)'?/y)?.[1] ?? "").replaceAll("$", LITERAL_DOLLAR);
      else if (isQuoted || character === "$" || this.#at === start) word.text += this.#advance(1);
      else break;
    }
    return word;
  }
}

/** In the order in which they run, so a substitution comes before the command that holds it. */
export function commandsIn(text: string, firstLine: number, within: string | null = null): Command[] {
  const reader = new Reader(`${text}\n`, firstLine, within);
  reader.list("", 0);
  return reader.commands;
}

export const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=/;
const WRAPPER = /^(sudo|doas|env|exec|command|nohup|nice|timeout|busybox|\$\{?(SUDO|sudo)\w*\}?)$/;

export interface Call {
  /** The program, without its folder. */
  name: string;
  /** The program as written. */
  program: Word;
  args: Word[];
}

/** What a command runs, past its assignments and wrappers such as `sudo -u app`. */
export function callOf({ words }: Command): Call | null {
  const at = words.findIndex(({ text }, index) => {
    const isOption = index > 0 && (/^(-|\d+[smh]?$)/.test(text) || /^-[ug]$/.test(words[index - 1]?.text ?? ""));
    return !ASSIGNMENT.test(text) && !WRAPPER.test(text.replace(/^\/(usr\/)?bin\//, "")) && !isOption;
  });
  const program = words[at];
  return program
    ? { name: program.text.slice(program.text.lastIndexOf("/") + 1), program, args: words.slice(at + 1) }
    : null;
}

export const SHELL = /^((ba|da|a|k|z)?sh|\$\{?SHELL\}?)$/;
const INTERPRETER = /^(python[\d.]*|perl|ruby|php|node)$/;

export const isInterpreter = (name: string): boolean => SHELL.test(name) || INTERPRETER.test(name);

/** It runs what arrives on its standard input. */
export function runsInput({ name, args }: Call): boolean {
  const first = args.find(({ text }) => !/^-[a-rt-zA-Z]+$/.test(text))?.text ?? "-";
  return isInterpreter(name) && /^(-|--|-\w*s\w*|\/dev\/stdin|[\d&]?>.*|<<<)$/.test(first);
}

/** The commands that feed this one, nearest first. */
export function upstreamOf({ pipedFrom }: Command): Command[] {
  const all: Command[] = [];
  for (let one = pipedFrom; one && all.length < MAX_NESTING; one = one.pipedFrom) all.push(one);
  return all;
}

export const VARIABLE = /\$(?:\{([A-Za-z_]\w*|\d+|[@*])((?:[^{}]|\{[^{}]{0,200}\}){0,400})\}|([A-Za-z_]\w*|[\d@*]))/g;

/** The variables that a text expands, each with what follows its name in the braces, such as `:-default`. */
export function variablesIn(text: string): Array<{ name: string; modifier: string }> {
  return Array.from(text.matchAll(VARIABLE), ([, braced, modifier = "", bare = ""]) => ({
    name: braced ?? bare,
    modifier,
  }));
}

/** What a command assigns for the commands after it. */
export function assignmentsOf(command: Command): Array<[name: string, value: Word]> {
  const call = callOf(command);
  if (call && !/^(export|local|declare|readonly|typeset)$/.test(call.name)) return [];
  return command.words.flatMap(({ text, inner }): Array<[string, Word]> => {
    const [start, name] = ASSIGNMENT.exec(text) ?? [];
    return start && name ? [[name, { text: text.slice(start.length), inner }]] : [];
  });
}
