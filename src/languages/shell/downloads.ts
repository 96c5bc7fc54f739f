/** Downloads that anyone on the network path can replace, and what a script then does with them. */
import { baseName } from "../../shared/paths.ts";
import type { Fault } from "../faults.ts";
import {
  assignmentsOf,
  type Call,
  type Command,
  callOf,
  isInterpreter,
  runsInput,
  upstreamOf,
  VARIABLE,
} from "./commands.ts";

const MAX_VALUE = 500;
const LOCAL_HOST =
  /^(\w+:\/\/)?(localhost|127\.|0\.0\.0\.0|\[::1\]|169\.254\.|metadata\.google\.internal|host\.docker\.internal)/;
/** With no scheme, both programs use plain HTTP. */
const PLAIN_URL = /^(http|ftp):\/\/|^([a-z\d-]+\.)+(com|org|net|io|dev|co|sh(?=\/))(\/|$)/;
const VERIFIES = /^(sha(256|384|512)sum|shasum|b2sum|gpgv|cosign|minisign|signify)$/;
const SWITCHES_OFF =
  /^(NODE_TLS_REJECT_UNAUTHORIZED=0|PYTHONHTTPSVERIFY=0|GIT_SSL_NO_VERIFY=(1|true))$|^(http\.sslverify|strict-ssl)[= ]false$/i;

interface Download {
  line: number;
  weakness: "over plain HTTP" | "with certificate checks off";
  /** The base name of the file that it writes. */
  file: string | undefined;
  sendsCredentials: boolean;
}

function downloadOf({ name }: Call, args: readonly string[], line: number): Download | null {
  if (name !== "curl" && name !== "wget") return null;
  const isCurl = name === "curl";
  const output = isCurl ? /^(-[a-zA-Z]*o|--output|>)$/ : /^(-[a-zA-Z]*O|--output-document|>)$/;
  const isValue = (at: number): boolean =>
    /^(-[a-zA-Z]*[xHdeo]|--(proxy|header|data|referer|output))$/.test(args[at - 1] ?? "");
  const url = args.find((text, at) => !isValue(at) && (/^\w+:\/\//.test(text) || PLAIN_URL.test(text))) ?? "";
  const isUnchecked = args.some((text) =>
    (isCurl ? /^(-[sSfLOJv#46]*k[a-zA-Z]*|--insecure)$/ : /^--no-check-certificate$/).test(text),
  );
  if (LOCAL_HOST.test(url) || args.some((text) => text.startsWith("--pinnedpubkey"))) return null;
  if (!isUnchecked && !PLAIN_URL.test(url)) return null;
  const named = args.find((_, at) => output.test(args[at - 1] ?? ""));
  const keepsName = isCurl ? args.some((text) => /^(-[a-zA-Z]*O[a-zA-Z]*|--remote-name)$/.test(text)) : true;
  return {
    line,
    weakness: PLAIN_URL.test(url) ? "over plain HTTP" : "with certificate checks off",
    file: baseName(named ?? (keepsName ? url : "")) || undefined,
    sendsCredentials: args.some((text) =>
      /^(-u|--user|--password)\b|^(authorization|private-token|x-[\w-]*(key|token)):/i.test(text),
    ),
  };
}

/** The files that a call runs, installs, or makes ready to run. */
function filesRunBy({ name }: Call, program: string, args: readonly string[]): string[] {
  const operands = args.filter((text) => !text.startsWith("-"));
  if (isInterpreter(name) || name === "source" || name === ".") return operands.slice(0, 1);
  if (name === "chmod") return /x|^0?7\d\d$/.test(operands[0] ?? "") ? operands : [];
  return /^(dpkg|rpm|install|apt-key)$/.test(name) ? operands : program.includes("/") ? [program] : [];
}

export function unverifiedDownload(line: number, weakness: string, use = "run"): Fault {
  return {
    kind: "download",
    line,
    severity: use === "run" ? "High" : "Medium",
    title: `A download ${weakness} is ${use}`,
    detail:
      "Nothing proves who sent it. Anyone on the network path can put their own code in its place, which then runs with the same rights.",
  };
}

function verificationOff(line: number, title: string): Fault {
  return {
    kind: "tls",
    line,
    severity: "Medium",
    title,
    detail: "Anyone on the network path can pose as the server, to read and alter what is sent.",
  };
}

export function* downloadsIn(commands: readonly Command[]): Iterable<Fault> {
  const values = new Map<string, string>();
  const expanded = (text: string): string =>
    text.replace(
      VARIABLE,
      (all, braced, modifier, bare) => values.get(braced ?? bare) ?? /^:?[-=](.+)/.exec(modifier ?? "")?.[1] ?? all,
    );
  const downloads = new Map<Command, Download>();
  const saved = new Map<string, Download>();
  const reported = new Set<Download>();
  for (const command of commands) {
    for (const [name, { text }] of assignmentsOf(command)) values.set(name, expanded(text).slice(0, MAX_VALUE));
    const texts = command.words.map(({ text }) => text);
    if (
      texts.some((text, at) => SWITCHES_OFF.test(text) || SWITCHES_OFF.test(`${text} ${texts[at + 1]}`)) &&
      !/^(echo|printf)$/.test(texts[0] ?? "")
    )
      yield verificationOff(command.line, "Certificate checks are switched off");
    const call = callOf(command);
    if (!call) continue;
    const { name, args: words } = call;
    const args = words.flatMap(({ text }) =>
      /^\$\{?\w+\}?$/.test(text) ? expanded(text).split(" ") : [expanded(text)],
    );
    const download = downloadOf(call, args, command.line);
    if (download) downloads.set(command, download);
    if (download?.file) saved.set(download.file, download);
    if (VERIFIES.test(name) || (/^gpg2?$/.test(name) && args.includes("--verify"))) saved.clear();

    const takesCode = /^(eval|source|\.)$/.test(name) || isInterpreter(name);
    const script = takesCode ? words.find(({ text }) => !/^(-|<+$)/.test(text)) : undefined;
    const feeding = [...(runsInput(call) || name === "apt-key" ? upstreamOf(command) : []), ...(script?.inner ?? [])];
    const files = filesRunBy(call, expanded(call.program.text), args);
    const run = [...feeding.map((one) => downloads.get(one)), ...files.map((path) => saved.get(baseName(path)))].find(
      Boolean,
    );
    const unpacks = /^(tar|unzip)$/.test(name)
      ? [...upstreamOf(command).map((one) => downloads.get(one)), ...args.map((path) => saved.get(baseName(path)))]
      : [];
    const used = run ?? unpacks.find(Boolean);
    if (!used || reported.has(used)) continue;
    reported.add(used);
    yield unverifiedDownload(
      used.line,
      used.weakness,
      !run ? "unpacked" : name === "apt-key" ? "trusted as a signing key" : "run",
    );
  }
  for (const one of downloads.values())
    if (one.sendsCredentials && one.weakness !== "over plain HTTP" && !reported.has(one))
      yield verificationOff(one.line, "Credentials are sent with certificate checks off");
}
