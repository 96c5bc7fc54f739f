import { namesDevelopment } from "../deployment.ts";
import type { Fault, FaultFinder, FileSide } from "../faults.ts";
import { type Command, commandsIn, variablesIn } from "../shell/commands.ts";
import { unverifiedDownload } from "../shell/downloads.ts";
import { faultsOfCommands, openMode } from "../shell/faults.ts";
import { type Instruction, instructionsIn, shippedOf } from "./instructions.ts";

const SECRET_NAME =
  /(^|_)(PASSWORD|PASSWD|PASS|SECRET|TOKEN|PAT|CREDENTIALS|(API|ACCESS|PRIVATE|SECRET|SSH|DEPLOY|MASTER)_?KEY)$/i;
/** These are meant for every visitor's browser. */
const PUBLIC_NAME = /(^|_)(PUBLIC|PUBLISHABLE|VITE|REACT_APP|USE|ENABLE|REQUIRE|DUMMY)_/i;
const MAX_PATH = 255;
const SECRET_FILE =
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)|\.ssh\/?|\.aws(\/|\/credentials)?|\.env(\.(prod|production|local))?|\.(netrc|git-credentials|pypirc|pgpass)|kubeconfig|(credentials|service[-_]account[\w-]*)\.json|master\.key|[\w.-]*(private|privkey|deploy)[\w.-]*\.(key|pem)|(server|tls|ssl|client)[._-]key(\.pem)?|key\.pem)$/;

const operandsOf = ({ text }: Instruction): string[] => text.match(/[^\s"',[\]\\]+/g) ?? [];

/** Variables are given as the assignments that they are to a shell. */
function commandsOf({ name, text, line }: Instruction): Command[] {
  if (name === "ENV" || name === "ARG")
    return commandsIn(`export ${text.replace(/^(\w+)[ \t]+(?=[^\s\\])/, "$1=")}`, line);
  if (!/^(RUN|CMD|ENTRYPOINT)$/.test(name)) return [];
  const script = /^\[\s*"[\w/]*sh",\s*"-\w*c",\s*"(.*)"\s*\]$/s.exec(text)?.[1]?.replaceAll('\\"', '"');
  if (script === undefined && /^\[\s*"/.test(text)) return commandsIn(text.replace(/[[\],]/g, " "), line);
  return commandsIn(script ?? text.replace(/^(\w*sh +)?<<\S+.*/, ""), line);
}

function* copiesIn(instruction: Instruction, side: FileSide): Iterable<Fault> {
  const { name, line, flags } = instruction;
  if (name !== "ADD" && name !== "COPY") return;
  if (!namesDevelopment(side.path))
    for (const flag of flags)
      if (flag.startsWith("--chmod=")) yield* openMode(line, flag.slice("--chmod=".length), side);
  const isPlain = name === "ADD" && operandsOf(instruction).some((one) => one.startsWith("http://"));
  if (isPlain && !flags.some((flag) => flag.startsWith("--checksum")))
    yield unverifiedDownload(line, "over plain HTTP", "added to the image");
}

function* secretsIn(shipped: readonly Instruction[], { show }: FileSide): Iterable<Fault> {
  const baked = (line: number, what: string, how: string, severity: Fault["severity"]): Fault => ({
    kind: "baked-secret",
    line,
    severity,
    title: `${show(what)} is baked into the image`,
    detail: `${how} Anyone who can pull the image can read it.`,
  });
  const isSecret = (name: string): boolean => SECRET_NAME.test(name) && !PUBLIC_NAME.test(name);
  const unused = new Map<string, number>();
  for (const instruction of shipped) {
    const { name, line, text, flags } = instruction;
    const declared = /^\w+/.exec(text)?.[0] ?? "";
    if (name === "ARG" && isSecret(declared)) unused.set(declared, line);
    for (const variable of name === "ENV" ? variablesIn(text).filter((one) => isSecret(one.name)) : []) {
      unused.delete(variable.name);
      yield baked(line, variable.name, "`ENV` stores the build argument's value in the image's settings.", "High");
    }
    if (name === "FROM") unused.clear();
    if (name === "RUN") {
      const how = "The image's history records each build argument that is declared before a `RUN`.";
      for (const [secret, at] of unused) yield baked(text.includes(secret) ? line : at, secret, how, "Medium");
      unused.clear();
    }
    if ((name !== "COPY" && name !== "ADD") || flags.some((flag) => flag.startsWith("--from"))) continue;
    const file = operandsOf(instruction)
      .slice(0, -1)
      .find((path) => path.length <= MAX_PATH && SECRET_FILE.test(path));
    const how = "The file stays in this layer, even if a later step deletes it.";
    if (file) yield baked(line, file, how, file.includes(".env") ? "Medium" : "High");
  }
}

const instructionsOf = ({ passages }: FileSide): Instruction[] => passages.flatMap(instructionsIn);
const userOf = (side: FileSide): Instruction | undefined =>
  shippedOf(instructionsOf(side)).findLast(({ name }) => name === "USER");
const isRoot = ({ text }: Instruction): boolean => /^(root|0)(:|$)/.test(text);

export const finder: FaultFinder = {
  *faultsIn(side) {
    const instructions = instructionsOf(side);
    yield* faultsOfCommands(instructions.flatMap(commandsOf), side).filter(
      // A base image sets variables too, and what a build deletes by mistake is only in the image.
      ({ kind }) => kind !== "deletion",
    );
    for (const instruction of instructions) yield* copiesIn(instruction, side);
    if (!namesDevelopment(side.path)) yield* secretsIn(shippedOf(instructions), side);
  },
  *faultsBetween(before, after) {
    const [was, is] = [userOf(before), userOf(after)];
    const text = after.passages.flatMap(({ lines }) => lines).join("\n");
    const dropsRights = /\b(gosu|su-exec|setpriv|nonroot|unprivileged|rootless)\b/.test(text);
    if (!was || isRoot(was) || (is && !isRoot(is)) || text === "" || dropsRights || namesDevelopment(after.path))
      return;
    // Out of view, a later `USER` may follow one that was added.
    const keepsUser = instructionsOf(after).some((one) => one.name === "USER" && one.text === was.text);
    if (!after.isWhole && (!is || keepsUser)) return;
    yield {
      kind: "privilege",
      line: (is ?? was).line,
      isRemoval: !is,
      severity: "Medium",
      title: `The image no longer runs as ${after.show(was.text)}`,
      detail: `${is ? "It runs as root" : "It runs as its base image's user, which is usually root"}, so a fault in the program gives root in the container.`,
    };
  },
};
