import type { Passage } from "../faults.ts";

export interface Instruction {
  /** In upper case. */
  name: string;
  line: number;
  /** Such as `--from=build`. */
  flags: string[];
  /** The rest, with a line for each line of the file. */
  text: string;
}

const START =
  /^\s*(?:ONBUILD\s+)?(FROM|RUN|CMD|LABEL|EXPOSE|ENV|ADD|COPY|ENTRYPOINT|VOLUME|USER|WORKDIR|ARG|STOPSIGNAL|HEALTHCHECK|SHELL|MAINTAINER)\s+((?:--\S+\s+)*)/i;
const HEREDOC = /(?<!<)<<-?(["']?)([A-Za-z_]\w*)\1/;

export function instructionsIn({ lines, firstLine, section }: Passage): Instruction[] {
  const all: Instruction[] = [];
  let open: Instruction | undefined;
  let heredoc: string | undefined;
  for (const [at, line] of lines.entries()) {
    if (open && heredoc) {
      open.text += `\n${line}`;
      if (line.trim() === heredoc) [open, heredoc] = [undefined, undefined];
      continue;
    }
    if (/^\s*(#|$)/.test(line)) {
      // Docker drops these even in the middle of an instruction.
      if (open) open.text += "\n\\";
      continue;
    }
    const [start = "", name, flags = ""] = open ? [] : (START.exec(line) ?? []);
    const rest = line.slice(start.length).trimEnd();
    if (open) open.text += `\n${rest}`;
    else {
      // A hunk may start in the middle of an instruction.
      const assumed = name ?? START.exec(section)?.[1] ?? "RUN";
      open = { name: assumed.toUpperCase(), line: firstLine + at, flags: flags.match(/\S+/g) ?? [], text: rest };
      all.push(open);
    }
    heredoc = HEREDOC.exec(rest)?.[2];
    if (!heredoc && !rest.endsWith("\\")) open = undefined;
  }
  return all;
}

/** Those of the last stage in view, and of the stages that it is built on. The others leave nothing in the image. */
export function shippedOf(instructions: readonly Instruction[]): Instruction[] {
  const shipped: Instruction[][] = [];
  let wanted: string | undefined;
  let end = instructions.length;
  for (let at = end - 1; at >= 0; at--) {
    const { name, text = "" } = instructions[at] ?? {};
    if (name !== "FROM") continue;
    const [base, , alias] = text.toLowerCase().split(/\s+/);
    if (wanted === undefined || wanted === alias) [wanted] = [base, shipped.push(instructions.slice(at, end))];
    end = at;
  }
  return wanted === undefined ? [...instructions] : shipped.reverse().flat();
}
