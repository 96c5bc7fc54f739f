/** Reads HCL, and the JSON of policies in it, as a tree of blocks and settings. It accepts a hunk. */
import type { Passage } from "../faults.ts";

/** A block, a setting, or an object in a setting's value, which has that setting's key. */
export interface Block {
  /** Empty if it starts out of view. */
  key: string;
  labels: string[];
  line: number;
  /** A setting's expression as tokens, without the objects in it. Strings keep their quotes. */
  value: string[];
  children: Block[];
  parent: Block | null;
}

interface Token {
  text: string;
  line: number;
  isAtMargin: boolean;
}

const MAX_NESTING = 100;
const TOKEN =
  /(?:#|\/\/).*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\$\n]|\\.|\$\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,400}\}|\$)*"?|[=!<>]=|=>|[\w.*-]+|\n|\S/g;
const HEREDOC = /<<-?([A-Za-z_]\w*)\n/y;

function tokensOf(text: string, firstLine: number): Token[] {
  const tokens: Token[] = [];
  const pattern = new RegExp(TOKEN);
  let line = firstLine;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let [written] = match;
    HEREDOC.lastIndex = match.index;
    const [opening, mark] = HEREDOC.exec(text) ?? [];
    if (opening) {
      const rest = text.slice(match.index + opening.length);
      const end = new RegExp(`^[ \\t]*${mark}[ \\t]*$`, "m").exec(rest);
      const body = rest.slice(0, end?.index);
      written = opening + body + (end?.[0] ?? "");
      pattern.lastIndex = match.index + written.length;
      const inner = /^\s*\{/.test(body) ? tokensOf(body.replaceAll("<<", "").trimEnd(), line + 1) : [];
      for (const token of inner) tokens.push({ ...token, isAtMargin: false });
    } else if (!/^(#|\/[/*])/.test(written))
      tokens.push({ text: written, line, isAtMargin: (text[match.index - 1] ?? "\n") === "\n" });
    line += written.split("\n").length - 1;
  }
  return tokens;
}

export const unquoted = (text: string): string => text.replace(/^"|"$/g, "");

function adopt(parent: Block, children: Block[]): Block {
  for (const one of children) one.parent = parent;
  return Object.assign(parent, { children });
}

const blockAt = (key: string, labels: string[], line: number): Block => ({
  key,
  labels,
  line,
  value: [],
  children: [],
  parent: null,
});

class Parser {
  readonly #tokens: readonly Token[];
  #at = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  /** `section` is the header of the block in which the text starts, if it starts in one. */
  top(section: string): Block[] {
    const blocks: Block[] = [];
    const [key = "", ...labels] = section.trimEnd().endsWith("{") ? (section.match(/[\w-]+/g) ?? []) : [];
    let loose: Block[] = [];
    let closed = 0;
    const close = (): void => {
      if (loose[0]) blocks.push(adopt(blockAt(key, labels, loose[0].line), loose));
      [loose, closed] = [[], 0];
    };
    for (let token = this.#next(); token; token = this.#next()) {
      if (token.isAtMargin && token.text !== "\n") close();
      const block = token.text === "}" ? null : this.#statement(token, 0);
      if (block) (token.isAtMargin || block.labels.length === 2 ? blocks : loose).push(block);
      else if (token.text === "}" && loose[0] && closed++ < MAX_NESTING)
        loose = [adopt(blockAt("", [], loose[0].line), loose)];
    }
    close();
    return blocks;
  }

  #next(): Token | undefined {
    return this.#tokens[this.#at++];
  }

  #peek(): string {
    return this.#tokens[this.#at]?.text ?? "";
  }

  #body(block: Block, depth: number): Block {
    const children: Block[] = [];
    for (let token = this.#next(); token && token.text !== "}" && depth < MAX_NESTING; token = this.#next()) {
      const one = this.#statement(token, depth + 1);
      if (one) children.push(one);
    }
    return adopt(block, children);
  }

  #statement({ text, line }: Token, depth: number): Block | null {
    if (text === "{") return this.#body(blockAt("", [], line), depth);
    if (!/^[\w"]/.test(text)) return null;
    const block = blockAt(unquoted(text), [], line);
    while (/^[\w"]/.test(this.#peek())) block.labels.push(unquoted(this.#next()?.text ?? ""));
    const sign = /^[{=:]$/.test(this.#peek()) ? this.#next()?.text : undefined;
    if (sign === "{") return this.#body(block, depth);
    if (!sign) return null;
    const objects: Block[] = [];
    for (let open = 0; !/^\}?$/.test(this.#peek()) && (open > 0 || !/^[\n,]$/.test(this.#peek())); ) {
      const { text: part = "", line: at = line } = this.#next() ?? {};
      open += Number(/^[[(]$/.test(part)) - Number(/^[\])]$/.test(part));
      if (part === "{") objects.push(this.#body(blockAt(block.key, [], at), depth));
      else if (part !== "\n") block.value.push(part);
    }
    return adopt(block, objects);
  }
}

/** The blocks at the top. */
export function blocksIn({ lines, firstLine, section }: Passage): Block[] {
  return new Parser(tokensOf(lines.join("\n"), firstLine)).top(section);
}

export function everyIn(block: Block): Block[] {
  return [block, ...block.children.flatMap(everyIn)];
}

/** Policies spell their keys with capitals, so case is ignored. */
export function settingOf(block: Block | null | undefined, ...keys: string[]): Block | undefined {
  return block?.children.find(({ key }) => keys.includes(key.toLowerCase()));
}
