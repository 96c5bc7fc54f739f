import { hostMount, namesDevelopment, privileged } from "../deployment.ts";
import type { Fault, FaultFinder, FileSide } from "../faults.ts";
import { type Command, callOf, commandsIn } from "./commands.ts";
import { deletionsIn } from "./deletions.ts";
import { downloadsIn } from "./downloads.ts";
import { injectionsIn } from "./injection.ts";

/** With the sticky bit, as in 1777, users cannot replace each other's files. */
const WORLD_WRITABLE = /^0?[0246]?[0-7]{2}[2367]$|(^|,)[ug]*[ao][ugo]*[+=][rxX]*w[rxX]*($|,)/;
/** Emulators and nested daemons, which cannot run otherwise. */
const NEEDS_HOST = /binfmt|qemu|dind|buildkit|kindest|k3s/;
const SCRATCH = /^\/(var\/)?tmp(\/|$)|(^|\/)\.?cache\/?$|^\/dev\/(shm|null|kvm)|^\$\{?\w*(te?mp)\w*\}?$/i;

export function openMode(line: number, mode: string, { show }: FileSide): Fault[] {
  if (!WORLD_WRITABLE.test(mode)) return [];
  const title = `Mode ${show(mode)} lets every user write to the files`;
  const detail = "Any other account or process on the machine can replace what is later read or run from there.";
  return [{ kind: "mode", line, severity: "Medium", identity: "mode", title, detail }];
}

function modesIn(command: Command, side: FileSide): Fault[] {
  const { name = "", args = [] } = callOf(command) ?? {};
  const texts = args.map(({ text }) => text);
  if (name === "mkdir" || name === "install")
    return texts.includes("-m") ? openMode(command.line, texts[texts.indexOf("-m") + 1] ?? "", side) : [];
  if (name !== "chmod" && !(/^(find|xargs)$/.test(name) && texts.includes("chmod"))) return [];
  const [mode = "", ...paths] = texts.slice(texts.indexOf("chmod") + 1).filter((text) => !text.startsWith("-"));
  return paths.length > 0 && paths.every((path) => SCRATCH.test(path)) ? [] : openMode(command.line, mode, side);
}

function privilegesIn(command: Command): Fault[] {
  const { name = "", args = [] } = callOf(command) ?? {};
  const texts = args.map(({ text }) => text);
  if (!/^(docker|podman)$/.test(name) || !texts.includes("run") || texts.some((text) => NEEDS_HOST.test(text)))
    return [];
  const mountsRoot = texts.some((text) => /^(--volume=)?\/:\/[^:]*$/.test(text));
  const faults = texts.includes("--privileged")
    ? [privileged(command.line)]
    : mountsRoot
      ? hostMount(command.line, "/", false)
      : [];
  // The script may be for a build machine that is thrown away.
  return faults.map((fault) => ({ ...fault, severity: "Medium" }));
}

/** For files of other languages, in whose strings a command may stand: a download piped to a shell, on one line. */
export function* embeddedDownloads({ passages }: FileSide): Iterable<Fault> {
  for (const { lines, firstLine } of passages)
    for (const [at, line] of lines.entries()) {
      const start = line.includes("|") ? line.search(/\b(curl|wget) /) : -1;
      if (start < 0 || /#|^\s*(\/\/|description\b)/.test(line.slice(0, start))) continue;
      const commands = commandsIn(line.slice(start).replace(/["'\],]/g, " "), firstLine + at);
      for (const fault of downloadsIn(commands)) if (fault.kind === "download") yield fault;
    }
}

export function faultsOfCommands(commands: readonly Command[], side: FileSide, firstLine = ""): Fault[] {
  const all = [
    ...injectionsIn(commands, side),
    ...downloadsIn(commands),
    ...deletionsIn(commands, side, firstLine),
    ...commands.flatMap((command) => [...modesIn(command, side), ...privilegesIn(command)]),
  ];
  return namesDevelopment(side.path) ? all.filter(({ kind }) => !/^(mode|tls|privilege)$/.test(kind)) : all;
}

export const finder: FaultFinder = {
  faultsIn(side) {
    const commands = side.passages.flatMap(({ lines, firstLine, section }) => {
      const isInFunction = /\(\)|^function /.test(section) && /^[\s}]/.test(lines.find(Boolean) ?? "");
      return commandsIn(
        lines.join("\n"),
        firstLine,
        isInFunction ? (/[\w:-]+(?= *[({])/.exec(section)?.[0] ?? section) : null,
      );
    });
    return faultsOfCommands(commands, side, side.passages[0]?.lines[0]);
  },
};
