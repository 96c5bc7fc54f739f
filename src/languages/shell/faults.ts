import { namesDevelopment } from "../deployment.ts";
import type { Fault, FaultFinder, FileSide } from "../faults.ts";
import { type Command, callOf, commandsIn } from "./commands.ts";
import { deletionsIn } from "./deletions.ts";
import { downloadsIn } from "./downloads.ts";
import { injectionsIn } from "./injection.ts";

/** With the sticky bit, as in 1777, users cannot replace each other's files. */
const WORLD_WRITABLE = /^0?[0246]?[0-7]{2}[2367]$|(^|,)[ug]*[ao][ugo]*[+=][rxX]*w[rxX]*($|,)/;
const SCRATCH = /^\/(var\/)?tmp(\/|$)|^\/dev\/(shm|null|kvm)|^\$\{?\w*(te?mp)\w*\}?$/i;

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

export function faultsOfCommands(commands: readonly Command[], side: FileSide, firstLine = ""): Fault[] {
  const all = [
    ...injectionsIn(commands, side),
    ...downloadsIn(commands),
    ...deletionsIn(commands, side, firstLine),
    ...commands.flatMap((command) => modesIn(command, side)),
  ];
  return namesDevelopment(side.path) ? all.filter(({ kind }) => kind !== "mode" && kind !== "tls") : all;
}

export const finder: FaultFinder = {
  faultsIn(side) {
    const commands = side.passages.flatMap(({ lines, firstLine, section }) => {
      const isInFunction = /\(\)|^function /.test(section) && /^[\s}]/.test(lines.find(Boolean) ?? "");
      return commandsIn(lines.join("\n"), firstLine, isInFunction);
    });
    return faultsOfCommands(commands, side, side.passages[0]?.lines[0]);
  },
};
